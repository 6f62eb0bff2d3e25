// Package pool runs loops that last microseconds on several threads.
//
// Workers spin between loops, because waking a sleeping thread takes longer
// than a substep. They claim blocks of a loop one by one, and the caller claims
// whatever they have not, so a worker that gets no core holds nothing up.
package pool

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/drape/drape/internal/vec"
)

const (
	maxBlocks = 64
	// A worker sleeps after this long without work.
	patience = 500 * time.Microsecond
	// Spinning threads yield this often, so that other goroutines can run.
	spinsPerYield = 2000
	// Loops that threads fail to share may take one part in lossShare of the time. After
	// mostLost more than that, the caller works alone: briefly, and longer if it happens again at once.
	lossShare, mostLost   = 4, 10 * time.Millisecond
	leastAlone, mostAlone = 100 * time.Millisecond, 5 * time.Second
)

// Job does one task of a loop. No two tasks run at once with the same worker.
type Job func(task, worker int)

// counter fills a cache line, so that threads do not share one by accident.
type counter struct {
	atomic.Uint64
	_ [56]byte
}

// Pool is a set of workers. One goroutine at a time may use it.
type Pool struct {
	loop    counter // the loop's serial number << 8 | its number of blocks
	done    counter
	claimed [maxBlocks]counter // the serial number of the last loop to claim each block

	job   Job // read only by a thread that holds an unfinished block
	tasks int

	copyJob  Job
	to, from []vec.Packed

	threads    int
	lost       time.Duration
	aloneFor   time.Duration
	aloneUntil time.Time
	sleepers   atomic.Int32
	wake       chan struct{}
}

// New returns a pool in which the caller is one of the threads.
func New(threads int) *Pool {
	p := &Pool{threads: max(threads, 1)}
	p.wake, p.copyJob = make(chan struct{}, p.threads), p.copyPart
	for worker := 1; worker < p.threads; worker++ {
		go p.serve(worker)
	}
	return p
}

// Threads returns the number of workers, the caller included.
func (p *Pool) Threads() int { return p.threads }

// Close ends the workers. The pool must not be used afterwards.
func (p *Pool) Close() { close(p.wake) }

// Run does tasks 0 to n-1 and returns when all are done.
func (p *Pool) Run(n int, job Job) {
	var began time.Time
	if p.threads > 1 && n > 1 {
		began = time.Now()
	}
	if !began.After(p.aloneUntil) {
		for task := range n {
			job(task, 0)
		}
		return
	}
	blocks := uint64(min(n, maxBlocks))
	p.job, p.tasks = job, n
	p.done.Store(0)
	loop := (p.loop.Load()>>8+1)<<8 | blocks
	p.loop.Store(loop)
	for range p.sleepers.Swap(0) {
		p.wake <- struct{}{}
	}
	own := p.work(loop, 0)
	worked := time.Since(began)
	for spin := 1; p.done.Load() != blocks; spin++ {
		if spin%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
	p.review(began, worked, blocks >= 4 && (own == 0 || own == blocks))
}

// review sends the workers away for a while if they have no cores of their own.
// They then stall in the middle of a block, or take turns with the caller so that
// one thread does the whole of a loop, and either way cost more than they give.
func (p *Pool) review(began time.Time, worked time.Duration, unshared bool) {
	took := time.Since(began)
	p.lost = max(p.lost-took/lossShare, 0)
	switch {
	case unshared:
		p.lost += min(took, mostLost*2/3)
	case took-worked > max(worked, patience):
		p.lost += min(took-worked, mostLost*2/3) // one stall may be chance
	}
	if p.lost > mostLost {
		p.aloneFor = min(8*p.aloneFor, mostAlone)
		if began.Sub(p.aloneUntil) > 5*leastAlone {
			p.aloneFor = leastAlone
		}
		p.lost, p.aloneUntil = 0, began.Add(took+p.aloneFor)
	}
}

// work goes up the worker's own share of the blocks, whose data is still in its
// cache, and then down each other share. It leaves a share at the first block that
// is taken, since whoever took that will go on to the rest.
func (p *Pool) work(loop uint64, worker int) (finished uint64) {
	serial, blocks := loop>>8, int(loop&0xff)
	for turn := range p.threads {
		owner := (worker + turn) % p.threads
		first, end := owner*blocks/p.threads, (owner+1)*blocks/p.threads
		for i := range end - first {
			block := first + i
			if turn > 0 {
				block = end - 1 - i
			}
			if last := p.claimed[block].Load(); last >= serial || !p.claimed[block].CompareAndSwap(last, serial) {
				break
			}
			for task := block * p.tasks / blocks; task < (block+1)*p.tasks/blocks; task++ {
				p.job(task, worker)
			}
			finished++
		}
	}
	if finished > 0 {
		p.done.Add(finished)
	}
	return finished
}

func (p *Pool) serve(worker int) {
	var seen uint64
	for {
		if loop, ok := p.await(seen); ok {
			p.work(loop, worker)
			seen = loop
			continue
		}
		p.sleepers.Add(1)
		if _, open := <-p.wake; !open {
			return
		}
	}
}

// await spins until a new loop starts, or its patience runs out.
func (p *Pool) await(seen uint64) (loop uint64, ok bool) {
	var idleSince time.Time
	for {
		for range spinsPerYield {
			loop = p.loop.Load()
			if loop != seen {
				return loop, true
			}
		}
		if idleSince.IsZero() {
			idleSince = time.Now()
		} else if time.Since(idleSince) > patience {
			return 0, false
		}
		runtime.Gosched()
	}
}

// Closed reports whether a channel that tells work to stop has been closed.
func Closed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
