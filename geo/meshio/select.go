package meshio

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
	"github.com/drape/drape/geo/meshio/internal/gltf"
)

// Select returns the file with only some of its objects, groups or nodes, and without some others. No objects means
// all. A glTF node stands for everything below it. The vertices that are left keep their order, and the clips move them.
func (f *File) Select(objects, except []string) (*File, error) {
	marked := slices.Repeat([]bool{len(objects) == 0}, len(f.Mesh.Triangles))
	groups := slices.Concat(f.Mesh.Groups, f.branches)
	for i, name := range slices.Concat(objects, except) {
		found := false
		for _, g := range groups {
			for k := 0; g.Name == name && k < len(g.Triangles); k++ {
				marked[g.Triangles[k]], found = i < len(objects), true
			}
		}
		if !found {
			return nil, fmt.Errorf("no object %q: the file has %s", name, listNames(groups))
		}
	}
	if !slices.Contains(marked, true) {
		return nil, fmt.Errorf("no face is left: the file has %s", listNames(groups))
	}
	part := &File{Warnings: f.Warnings, Sources: f.Sources}
	var picks []int32
	part.Mesh, picks = f.Mesh.Extract(marked)
	whole := make([]mgl32.Vec3, len(f.Mesh.Positions))
	for _, c := range f.Clips {
		picked := *c // whether it is cyclic is the whole figure's business, or its parts would disagree
		picked.motion = pickedMotion{c.motion, picks, whole}
		part.Clips = append(part.Clips, &picked)
	}
	return part, nil
}

func listNames(groups []geo.Group) string {
	var names []string
	for _, g := range groups {
		names = append(names, g.Name)
	}
	return quoteAll(names, "no named objects")
}

// quoteAll lists some names, each once, as far as a message has room.
func quoteAll(names []string, none string) string {
	const most = 100
	var quoted []string
	seen := map[string]bool{"": true}
	for _, name := range names {
		if !seen[name] {
			seen[name], quoted = true, append(quoted, fmt.Sprintf("%q", name))
		}
	}
	switch {
	case len(quoted) == 0:
		return none
	case len(quoted) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(quoted[:most], ", "), len(quoted)-most)
	}
	return strings.Join(quoted, ", ")
}

// pickedMotion moves some of a mesh's vertices.
type pickedMotion struct {
	motion
	picks []int32
	whole []mgl32.Vec3
}

func (m pickedMotion) Pose(seconds float64, gap, fraction float32, positions []mgl32.Vec3) {
	m.motion.Pose(seconds, gap, fraction, m.whole)
	for i, pick := range m.picks {
		positions[i] = m.whole[pick]
	}
}

// WithClip returns the file with one clip in place of its own: another glTF file's, found as [File.Clip] finds it.
// Joints are matched by name. Each takes the other's rotation, and keeps its own length.
func (f *File) WithClip(from *File, key string) (*File, error) {
	clip, err := from.Clip(key)
	if err != nil {
		return nil, err
	}
	source, jointed := clip.motion.(*gltf.Clip)
	if !jointed || f.figure == nil {
		return nil, errors.New("a clip can only be moved between whole glTF files")
	}
	moved, missing := source.Retarget(f.figure)
	switch {
	case len(missing) > 0:
		return nil, fmt.Errorf("the clip's file has no joint %s; it has %s", quoteAll(missing, ""), quoteAll(from.figure.Names(), "no named nodes"))
	case moved == nil:
		return nil, fmt.Errorf("the clip moves no node of the mesh's file, which has %s", quoteAll(f.figure.Names(), "no named nodes"))
	}
	with := *f
	with.Clips = []*Clip{newClip(clip.Name, moved.FirstKey, moved.Duration, moved, f.Mesh.Positions)}
	with.Warnings, with.Sources = slices.Concat(f.Warnings, from.Warnings), slices.Concat(f.Sources, from.Sources)
	return &with, nil
}
