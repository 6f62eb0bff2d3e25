package cholesky

import (
	"slices"

	"github.com/drape/drape/physic/internal/kernel"
	"github.com/drape/drape/physic/internal/pool"
)

// pattern is which tiles of the factor are not zero. They are numbered by columns, each from its diagonal down.
type pattern struct {
	ordering
	columns lists[kernel.Product] // each tile of a column, and its row
	rows    lists[kernel.Product] // each tile left of a row's diagonal, and its column
	updates lists[kernel.Product] // per tile, what is taken from it
	// Tasks has the columns of each subtree that threads can work on apart, and trunk has the rest.
	tasks lists[int32]
	trunk []int32

	nodeAt, seen, below, child, sibling, size, task []int32
}

// Cost is the size of a factor.
type Cost struct {
	Tiles    int // a solve reads each twice
	Products int // of two tiles, in a factorisation
}

// Analyse finds the pattern for a matrix over the nodes that are used, with blocks on its diagonal and
// at some edges between them. An edge may be listed twice. Hubs are nodes that join distant
// parts, and would spoil every cut. The result depends on nothing that came before.
func (f *Factor) Analyse(used []bool, edges [][2]int32, hubs []int32) (cost Cost) {
	p := &f.pattern
	n := p.order(used, edges, hubs)
	p.nodeAt = filled(p.nodeAt, int(n)*kernel.TileNodes, -1)
	for node, place := range p.place {
		if place >= 0 {
			p.nodeAt[place] = int32(node)
		}
	}
	p.seen, p.child, p.sibling = filled(p.seen, int(n), -1), filled(p.child, int(n), -1), resized(p.sibling, int(n))
	p.columns.reset()
	for column := int32(0); column < n && !pool.Closed(p.done); column++ {
		below := p.addColumn(column)
		cost.Tiles, cost.Products = cost.Tiles+below+1, cost.Products+below*(below+1)/2
	}
	f.scheduled = false
	return cost
}

func (p *pattern) nodesOf(column int32) []int32 {
	return p.nodeAt[column*kernel.TileNodes:][:kernel.TileNodes]
}

// addColumn joins a column's own rows to those of its children in the elimination tree, and returns how many are below the diagonal.
func (p *pattern) addColumn(column int32) int {
	p.below = p.below[:0]
	note := func(row int32) {
		if row > column && p.seen[row] != column {
			p.seen[row], p.below = column, append(p.below, row)
		}
	}
	for _, node := range p.nodesOf(column) {
		if node >= 0 {
			for _, other := range p.neighbours.at(node) {
				note(p.place[other] / kernel.TileNodes)
			}
		}
	}
	for child := p.child[column]; child >= 0; child = p.sibling[child] {
		for _, t := range p.columns.at(child) {
			note(t.By)
		}
	}
	slices.Sort(p.below)
	l := &p.columns
	l.items = append(l.items, kernel.Product{Tile: int32(len(l.items)), By: column})
	for _, row := range p.below {
		l.items = append(l.items, kernel.Product{Tile: int32(len(l.items)), By: row})
	}
	l.close()
	if parent := p.parent(column); parent >= 0 {
		p.sibling[column], p.child[parent] = p.child[parent], column
	}
	return len(p.below)
}

// parent returns a column's in the elimination tree, or -1.
func (p *pattern) parent(column int32) int32 {
	if tiles := p.columns.at(column); len(tiles) > 1 {
		return tiles[1].By
	}
	return -1
}

// listRows transposes the pattern.
func (p *pattern) listRows() {
	n := int32(p.columns.count())
	p.rows.expect(int(n))
	for column := range n {
		for _, t := range p.columns.at(column)[1:] {
			p.rows.reserve(t.By)
		}
	}
	p.rows.allot()
	for column := range n {
		for _, t := range p.columns.at(column)[1:] {
			p.rows.put(t.By, kernel.Product{Tile: t.Tile, By: column})
		}
	}
}

// listUpdates finds the products that each tile loses.
func (p *pattern) listUpdates() {
	p.updates.expect(len(p.columns.items))
	tileAt := p.seen
	for _, counting := range [2]bool{true, false} {
		for column := range int32(p.columns.count()) {
			for _, t := range p.columns.at(column) {
				tileAt[t.By] = t.Tile
			}
			for _, left := range p.rows.at(column) {
				for _, t := range p.columns.items[left.Tile:p.columns.start[left.By+1]] {
					if counting {
						p.updates.reserve(tileAt[t.By])
					} else {
						p.updates.put(tileAt[t.By], kernel.Product{Tile: t.Tile, By: left.Tile})
					}
				}
			}
		}
		if counting {
			p.updates.allot()
		}
	}
}

// listTasks cuts the elimination tree into a trunk and subtrees.
func (p *pattern) listTasks() {
	n := int32(p.columns.count())
	p.size, p.task, p.trunk = filled(p.size, int(n), 0), resized(p.task, int(n)), p.trunk[:0]
	for column := range n {
		p.size[column] += int32(len(p.columns.at(column)))
		if parent := p.parent(column); parent >= 0 {
			p.size[parent] += p.size[column]
		}
	}
	tasks := int32(0)
	for column := n - 1; column >= 0; column-- {
		switch parent := p.parent(column); {
		case int(p.size[column]) > len(p.columns.items)/subtrees:
			p.task[column] = -1
		case parent >= 0 && p.task[parent] >= 0:
			p.task[column] = p.task[parent]
		default:
			p.task[column] = tasks
			tasks++
		}
	}
	p.tasks.expect(int(tasks))
	for _, task := range p.task {
		if task >= 0 {
			p.tasks.reserve(task)
		}
	}
	p.tasks.allot()
	for column, task := range p.task {
		if task >= 0 {
			p.tasks.put(task, int32(column))
		} else {
			p.trunk = append(p.trunk, int32(column))
		}
	}
}
