package scene

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio"
	"github.com/drape/drape/scene/internal/document"
)

// playback holds the keys that animate a collider.
type playback struct {
	clip, cache string
	cacheFPS    float64
	cacheStart  float64
	cacheUp     string
	speed, ease float64
	loop        bool
}

func newPlayback() playback { return playback{speed: 1, ease: 0.5} }

func (p *playback) fields() document.Fields {
	return document.Fields{
		document.Key("animation", document.Text(&p.clip)),
		document.Key("cache", document.Text(&p.cache)),
		document.Key("cache_fps", document.Real(&p.cacheFPS, positive(1e6))),
		document.Key("cache_start", document.Real(&p.cacheStart, anyNumber())),
		document.Key("cache_up", document.Choice(&p.cacheUp, "y", "z")),
		document.Key("speed", document.Real(&p.speed, positive(1e6))),
		document.Key("ease", document.Real(&p.ease, between(0, largest))),
		document.Key("loop", document.Flag(&p.loop)),
	}
}

func (p *playback) animated() bool { return p.clip != "" || p.cache != "" }

type framesKey struct {
	cache, mesh location
	fps, start  float64
	hasStart    bool
	axes        meshio.Axes
}

func (s *Scene) animation(spec *rigidSpec, table *document.Node) (geo.Animation, error) {
	file, err := s.source.assets.meshFile(location(spec.mesh), spec.object)
	if err != nil {
		return nil, err
	}
	var clip *meshio.Clip
	switch {
	case spec.clip != "" && spec.cache != "":
		return nil, table.Get("cache").Errorf("give an animation or a cache, not both")
	case spec.clip != "":
		clip, err = file.Clip(spec.clip)
		if err != nil {
			return nil, table.Get("animation").Errorf("%w", err)
		}
	default:
		clip, err = s.cachedClip(spec, table, file.Mesh)
		if err != nil {
			return nil, table.Get("cache").Errorf("%w", err)
		}
	}
	if table.Get("loop") == nil {
		spec.loop = clip.Cyclic
	}
	return placedAnimation{clip.Play(spec.ease*spec.speed, spec.loop), spec.placement, spec.speed, &s.source.assets.sampling}, nil
}

func (s *Scene) cachedClip(spec *rigidSpec, table *document.Node, mesh *geo.Mesh) (*meshio.Clip, error) {
	a, key := s.source.assets, framesKey{location(spec.cache), location(spec.mesh), spec.cacheFPS, spec.cacheStart, table.Get("cache_start") != nil, spec.cacheAxes()}
	if key.fps == 0 {
		key.fps = s.Settings.FPS
	}
	file, err := a.frames.get(key, func() (*meshio.File, error) {
		library, name := a.address(key.cache)
		options := meshio.FrameOptions{FPS: key.fps, Axes: key.axes}
		if key.hasStart {
			options.Start = &key.start
		}
		return meshio.ReadFramesWith(library, name, mesh, options)
	})
	if err != nil {
		return nil, err
	}
	s.credit(key.cache, file)
	return file.Clip("0")
}

func (spec *rigidSpec) cacheAxes() meshio.Axes {
	if spec.cacheUp == spec.up {
		return meshio.SameAxes
	}
	return map[string]meshio.Axes{"": meshio.FindAxes, "y": meshio.YUpFrames, "z": meshio.ZUpFrames}[spec.cacheUp]
}

// placedAnimation plays a file's animation in its body's space.
type placedAnimation struct {
	source   geo.Animation
	place    *placement
	speed    float64
	sampling *sync.Mutex
}

func (a placedAnimation) Sample(seconds float64, positions []mgl32.Vec3) {
	a.sampling.Lock()
	defer a.sampling.Unlock()
	a.source.Sample(seconds*a.speed, positions)
	for i, p := range positions {
		positions[i] = a.place.toBody(p)
	}
}
