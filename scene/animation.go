package scene

import (
	"cmp"
	"fmt"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/scene/internal/document"
)

// playback holds the keys that animate a collider or a cloth's skin.
type playback struct {
	clip, cache string
	from        string
	cacheFPS    float64
	cacheUp     string
	alignment
	speed, ease float64
	loop        bool
}

// alignment says how a cache lines up with the clock and with its mesh.
type alignment struct {
	start    float64 // s
	hasStart bool
	axes     meshio.Axes
}

func newPlayback() playback { return playback{speed: 1, ease: 0.5} }

func (p *playback) fields() document.Fields {
	return document.Fields{
		document.Key("animation", document.Text(&p.clip)),
		document.Key("animation_from", document.Text(&p.from)),
		document.Key("cache", document.Text(&p.cache)),
		document.Key("cache_fps", document.Real(&p.cacheFPS, positive(1e6))),
		document.Key("cache_start", document.Real(&p.start, anyNumber())),
		document.Key("cache_up", document.Choice(&p.cacheUp, "y", "z")),
		document.Key("speed", document.Real(&p.speed, positive(1e6))),
		document.Key("ease", document.Real(&p.ease, between(0, largest))),
		document.Key("loop", document.Flag(&p.loop)),
	}
}

func (p *playback) animated() bool { return p.clip != "" || p.cache != "" || p.from != "" }

type framesKey struct {
	cache, mesh location
	part        string
	fps         float64
	alignment
}

func (s *Scene) animation(body *Body, p *playback, of *placement, place mgl32.Mat4) (geo.Animation, error) {
	table, key, find := body.table, "animation", s.namedClip
	switch {
	case p.clip != "" && p.cache != "":
		return nil, table.Get("cache").Errorf("give an animation or a cache, not both")
	case p.from != "" && p.clip == "":
		return nil, table.Get("animation_from").Errorf("name the clip to take from it, with the animation key")
	case p.from != "":
		key = "animation_from"
	case p.cache != "":
		key, find = "cache", s.cachedClip
		p.hasStart, p.axes = table.Get("cache_start") != nil, cacheAxes(p.cacheUp, of.up)
	}
	clip, err := find(p, of)
	if err != nil {
		return nil, table.Get(key).Errorf("%w", err)
	}
	if table.Get("loop") == nil {
		p.loop = clip.Cyclic
	}
	if !p.loop {
		body.clipEnd = clip.Duration / p.speed
	}
	return placedAnimation{clip.Play(p.ease*p.speed, p.loop).(geo.Fader), place, p.speed, &s.source.assets.sampling}, nil
}

func (s *Scene) namedClip(p *playback, of *placement) (*meshio.Clip, error) {
	a, key := s.source.assets, p.clip
	file, err := a.file(location(of.mesh))
	if err == nil && p.from != "" {
		file, err = s.borrowClip(file, location(p.from), key)
		key = "0"
	}
	if err == nil {
		file, err = of.from(file, location(of.mesh))
	}
	if err != nil {
		return nil, err
	}
	return file.Clip(key)
}

func (s *Scene) borrowClip(file *meshio.File, from location, key string) (*meshio.File, error) {
	a := s.source.assets
	source, err := a.file(from)
	if err != nil {
		return nil, err
	}
	s.credit(from, source)
	a.sampling.Lock()
	defer a.sampling.Unlock()
	file, err = file.WithClip(source, key)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from.short(), err)
	}
	return file, nil
}

// cachedClip reads frames that hold the vertices of the body's objects, or of their whole file.
func (s *Scene) cachedClip(p *playback, of *placement) (*meshio.Clip, error) {
	file, err := s.frames(p, location(of.mesh), of.selection)
	if err != nil && !of.whole() {
		if whole, wholeErr := s.frames(p, location(of.mesh), selection{}); wholeErr == nil {
			file, err = of.from(whole, location(of.mesh))
		}
	}
	if err != nil {
		return nil, err
	}
	s.credit(location(p.cache), file)
	return file.Clip("0")
}

func (s *Scene) frames(p *playback, mesh location, part selection) (*meshio.File, error) {
	a, key := s.source.assets, framesKey{location(p.cache), mesh, part.key(), cmp.Or(p.cacheFPS, s.Settings.FPS), p.alignment}
	file, err := a.meshFile(mesh, part)
	if err != nil {
		return nil, err
	}
	return a.frames.get(key, func() (*meshio.File, error) {
		library, name := a.address(key.cache)
		options := meshio.FrameOptions{FPS: key.fps, Axes: key.axes}
		if key.hasStart {
			options.Start = &key.start
		}
		return meshio.ReadFramesWith(library, name, file.Mesh, options)
	})
}

func cacheAxes(cacheUp, meshUp string) meshio.Axes {
	if cacheUp == meshUp {
		return meshio.SameAxes
	}
	return map[string]meshio.Axes{"": meshio.FindAxes, "y": meshio.YUpFrames, "z": meshio.ZUpFrames}[cacheUp]
}

// Outlasted returns a warning for each body whose clip stops before the scene's last frame.
func (s *Scene) Outlasted() (warnings []string) {
	for _, body := range s.Bodies {
		if last := math.Ceil(body.clipEnd*s.Settings.FPS - 1e-3); body.clipEnd > 0 && last < float64(s.Frames) {
			warnings = append(warnings, fmt.Sprintf("body %q, frame %.0f: its clip ends and does not loop, so it holds its last pose until frame %d; loop = true repeats it",
				body.Name, last, s.Frames))
		}
	}
	return warnings
}

// placedAnimation plays a file's animation where its body is.
type placedAnimation struct {
	source   geo.Fader
	place    mgl32.Mat4
	speed    float64
	sampling *sync.Mutex
}

func (a placedAnimation) Sample(seconds float64, positions []mgl32.Vec3) {
	a.sampling.Lock()
	defer a.sampling.Unlock()
	a.source.Sample(seconds*a.speed, positions)
	a.move(positions)
}

func (a placedAnimation) SampleFaded(seconds float64, part float32, positions []mgl32.Vec3) {
	a.sampling.Lock()
	defer a.sampling.Unlock()
	a.source.SampleFaded(seconds*a.speed, part, positions)
	a.move(positions)
}

func (a placedAnimation) move(positions []mgl32.Vec3) {
	m := &a.place
	for i := range positions { // Mul4x1 takes several times as long
		p := &positions[i]
		x, y, z := p[0], p[1], p[2]
		p[0], p[1], p[2] = m[0]*x+m[4]*y+m[8]*z+m[12], m[1]*x+m[5]*y+m[9]*z+m[13], m[2]*x+m[6]*y+m[10]*z+m[14]
	}
}
