package meshio

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/obj"
	"github.com/drape/drape/geo/meshio/internal/pointcache"
)

// ReadFrames reads an animation of a mesh, as the one clip of the result. The
// name is that of a PC2 or MDD point cache, or a pattern such as
// "walk/%04d.obj" for a sequence of mesh files, which may start at any number
// and skip some. For a sequence the mesh may be nil, and is then its first frame.
// Frames are played at fps unless the file gives their times.
func ReadFrames(fsys fs.FS, name string, mesh *geo.Mesh, fps float64) (*File, error) {
	return ReadFramesWith(fsys, name, mesh, FrameOptions{FPS: fps})
}

// ReadFramesWith is [ReadFrames] for one who knows more of the animation than its file says.
func ReadFramesWith(fsys fs.FS, name string, mesh *geo.Mesh, options FrameOptions) (*File, error) {
	fps := options.FPS
	if !(fps > 0) || math.IsInf(fps, 0) {
		return nil, fmt.Errorf("%s: the frame rate must be positive, not %v", name, fps)
	}
	loader := input.NewLoader(fsys)
	var frames *pointcache.Frames
	var err error
	if format := extension(name); format == ".pc2" || format == ".mdd" {
		frames, err = readCache(loader, name, mesh, fps)
	} else {
		mesh, frames, err = readSequence(loader, name, mesh, fps)
	}
	if err != nil {
		return nil, err
	}
	warnings := append(loader.Warnings(), options.align(name, frames)...)
	clip := newClip("", max(frames.Times[0], 0), frames.Duration(), frames, frames.Rest)
	return &File{Mesh: mesh, Clips: []*Clip{clip}, Warnings: warnings, Sources: loader.Sources()}, nil
}

func readCache(loader *input.Loader, name string, mesh *geo.Mesh, fps float64) (*pointcache.Frames, error) {
	if mesh == nil {
		return nil, fmt.Errorf("%s: a point cache holds no faces, so it needs a mesh", name)
	}
	file, err := loader.Open(name)
	if err != nil {
		return nil, err
	}
	if extension(name) == ".mdd" {
		return pointcache.ReadMDD(file, slices.Clone(mesh.Positions), fps)
	}
	return pointcache.ReadPC2(file, slices.Clone(mesh.Positions), fps)
}

func readSequence(loader *input.Loader, pattern string, mesh *geo.Mesh, fps float64) (*geo.Mesh, *pointcache.Frames, error) {
	names, err := findFrames(loader, pattern)
	if err != nil {
		return nil, nil, err
	}
	numbers := slices.Sorted(maps.Keys(names))
	if mesh == nil {
		first, err := load(loader, names[numbers[0]])
		if err != nil {
			return nil, nil, err
		}
		mesh = first.Mesh
	}
	if size := int64(len(numbers)) * int64(len(mesh.Positions)) * 12; size > MaxFileSize {
		return nil, nil, fmt.Errorf("%s: the positions of %d frames are over the limit of 2 GiB", pattern, len(numbers))
	}
	frames := &pointcache.Frames{Rest: slices.Clone(mesh.Positions)}
	for _, number := range numbers {
		pose, err := readPose(loader, names[number])
		if err != nil {
			return nil, nil, err
		}
		if len(pose) != len(mesh.Positions) {
			return nil, nil, fmt.Errorf("%s: this frame has %d vertices and its mesh has %d", names[number], len(pose), len(mesh.Positions))
		}
		frames.Poses, frames.Times = append(frames.Poses, pose), append(frames.Times, float64(number-numbers[0])/fps)
	}
	return mesh, frames, nil
}

func readPose(loader *input.Loader, name string) ([]mgl32.Vec3, error) {
	if extension(name) == ".obj" { // skips the materials, which every frame names again
		file, err := loader.Open(name)
		if err != nil {
			return nil, err
		}
		return obj.ReadPositions(file)
	}
	read, err := load(loader, name)
	if err != nil {
		return nil, err
	}
	return read.Mesh.Positions, nil
}

// findFrames returns the files that fit a pattern, by their numbers.
func findFrames(loader *input.Loader, pattern string) (map[uint64]string, error) {
	folder, base := filepath.Split(pattern)
	before, after, ok := cutFrameNumber(base)
	if !ok {
		return nil, fmt.Errorf("%s: an animation is a .pc2 or .mdd file, or a sequence with a pattern such as %%04d.obj", pattern)
	}
	entries, err := loader.List(folder + ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pattern, err)
	}
	names := map[uint64]string{}
	for _, entry := range entries {
		digits, starts := strings.CutPrefix(strings.ToLower(entry.Name()), strings.ToLower(before))
		digits, ends := strings.CutSuffix(digits, strings.ToLower(after))
		number, err := strconv.ParseUint(digits, 10, 32)
		if !starts || !ends || err != nil {
			continue
		}
		if other, taken := names[number]; taken {
			return nil, fmt.Errorf("%s: both %s and %s are frame %d", pattern, other, folder+entry.Name(), number)
		}
		names[number] = folder + entry.Name()
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s: no frame fits the pattern: %w", pattern, fs.ErrNotExist)
	}
	return names, nil
}

// cutFrameNumber splits a name round its first %d, which may have a width.
func cutFrameNumber(name string) (before, after string, found bool) {
	if at := regexp.MustCompile(`%\d*d`).FindStringIndex(name); at != nil {
		return name[:at[0]], name[at[1]:], true
	}
	return name, "", false
}
