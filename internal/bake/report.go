package bake

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/drape/drape/internal/engines"
	"github.com/drape/drape/physic"
)

// window is how many of the last frames the quality figures are averaged over.
const window = 60

// Report describes a finished bake. docs/commands.md explains the keys.
type Report struct {
	Frames       int      `json:"frames"`
	StepMS       float64  `json:"step_ms"`
	StepMSMedian float64  `json:"step_ms_median"`
	StepMSWorst  float64  `json:"step_ms_worst"`
	Engine       string   `json:"engine"`
	Threads      int      `json:"threads"`
	Kernel       string   `json:"kernel"`
	Substeps     int      `json:"substeps"`
	StretchMean  float64  `json:"stretch_mean"`
	StretchP99   float64  `json:"stretch_p99"`
	StretchMax   *float64 `json:"stretch_max,omitempty"`
	Residual     float64  `json:"residual"`
	Stiffness    float64  `json:"stiffness"`
	Contacts     int      `json:"contacts"`

	Crossings           *int `json:"crossings,omitempty"`
	CrossingsGiven      *int `json:"crossings_given,omitempty"`
	CrossingsStart      *int `json:"crossings_start,omitempty"`
	CrossingsWorst      *int `json:"crossings_worst,omitempty"`
	CrossingsClothWorst *int `json:"crossings_cloth_worst,omitempty"`

	Hash string `json:"hash"`
}

func (r *Report) write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// tally is what a bake has gathered so far. A checkpoint carries it.
type tally struct {
	Frame      int           `json:"frame"`
	Physics    time.Duration `json:"physics_ns"`
	Steps      stepTimes     `json:"steps"`
	StretchMax float64       `json:"stretch_max"`
	Samples    []sample      `json:"samples"`
	Spools     []mark        `json:"spools"`

	CrossingsGiven      int  `json:"crossings_given"`
	CrossingsStart      int  `json:"crossings_start"`
	CrossingsWorst      int  `json:"crossings_worst"`
	CrossingsClothWorst int  `json:"crossings_cloth_worst"`
	CrossingsWatched    bool `json:"crossings_watched"`
}

type sample struct {
	Frame       int     `json:"frame"`
	StretchMean float64 `json:"stretch_mean"`
	StretchP99  float64 `json:"stretch_p99"`
	Residual    float64 `json:"residual"`
	Stiffness   float64 `json:"stiffness"`
}

func (j *Job) measure() {
	t := &j.tally
	if j.world != nil {
		t.StretchMax = max(t.StretchMax, j.world.MostStretch())
	}
	if t.CrossingsWatched {
		j.countCrossings()
	}
	if t.Frame <= j.scene.Frames-window {
		return
	}
	stats := j.engine.Stats()
	var measures physic.Measures
	if measurer, ok := j.engine.(interface{ Measure() physic.Measures }); ok {
		measures = measurer.Measure()
	}
	t.Samples = append(t.Samples, sample{t.Frame, measures.StretchMean, measures.StretchP99, stats.Residual, stats.Stiffness})
}

func (j *Job) report() *Report {
	t, stats := &j.tally, j.engine.Stats()
	r := &Report{
		Frames:       t.Frame,
		StepMS:       t.Physics.Seconds() * 1000 / float64(max(t.Frame, 1)),
		StepMSMedian: t.Steps.median().Seconds() * 1000,
		StepMSWorst:  t.Steps.Worst.Seconds() * 1000,
		Engine:       cmp.Or(j.options.Engine, engines.Drape),
		Threads:      stats.Threads,
		Kernel:       stats.Kernel,
		Substeps:     stats.Substeps,
		Contacts:     stats.Contacts,
		Hash:         j.stateHash(),
	}
	// A resumed bake may have been made longer.
	samples := slices.DeleteFunc(t.Samples, func(s sample) bool { return s.Frame <= t.Frame-window })
	mean := func(of func(sample) float64) (sum float64) {
		for _, s := range samples {
			sum += of(s)
		}
		return sum / float64(max(len(samples), 1))
	}
	r.StretchMean = mean(func(s sample) float64 { return s.StretchMean })
	r.StretchP99 = mean(func(s sample) float64 { return s.StretchP99 })
	r.Residual = mean(func(s sample) float64 { return s.Residual })
	r.Stiffness = 1 - mean(func(s sample) float64 { return 1 - s.Stiffness })
	if j.world != nil {
		r.Crossings, r.CrossingsGiven, r.CrossingsStart = new(j.countCrossings()), &t.CrossingsGiven, &t.CrossingsStart
		r.StretchMax = &t.StretchMax
	}
	if t.CrossingsWatched {
		r.CrossingsWorst, r.CrossingsClothWorst = &t.CrossingsWorst, &t.CrossingsClothWorst
	}
	return r
}

func (j *Job) stateHash() string {
	sum := sha256.New()
	for _, body := range j.scene.Bodies {
		state := j.engine.State(body.Physics)
		for _, part := range []any{state.Positions, state.Velocities, state.Pose, state.Velocity, state.Spin} {
			_ = binary.Write(sum, binary.LittleEndian, part) // a hash takes anything, and these have fixed sizes
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}
