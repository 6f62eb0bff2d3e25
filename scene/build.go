package scene

import (
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

const (
	formatVersion = 1
	defaultFrames = 180
)

// build makes a scene from its tree, and keeps the tree.
func build(src source, tree *document.Node) (*Scene, error) {
	nameBodies(tree)
	tree.Label()
	s := &Scene{
		Name:       src.location.stem(),
		Settings:   physic.DefaultSettings(),
		Frames:     defaultFrames,
		Camera:     Camera{FOV: 35},
		Light:      defaultLight(),
		Background: mgl32.Vec3{0.85, 0.88, 0.92},
		Ground:     mgl32.Vec3{0.80, 0.80, 0.81},
		Warnings:   slices.Clone(src.notes),
		source:     src,
		tree:       tree,
	}
	s.dependOn(src.location)
	if err := checkVersion(tree); err != nil {
		return nil, err
	}
	if err := s.topFields().Read(tree); err != nil {
		return nil, err
	}
	// Rigid bodies go first, because pins may follow them.
	for _, kind := range []string{rigidKind, clothKind, softKind} {
		for _, table := range tree.Get(kind).Tables() {
			body, err := s.buildBody(kind, table)
			if err != nil {
				return nil, err
			}
			s.insert(body)
		}
	}
	for _, body := range s.Bodies {
		if err := s.readTacks(body); err != nil {
			return nil, err
		}
	}
	if len(s.Bodies) == 0 {
		s.warnf("%s: the scene has no bodies", src.label())
	}
	s.spreadPlanes()
	if err := s.finishView(); err != nil {
		return nil, err
	}
	built := *s
	s.built = &built
	return s, nil
}

// checkVersion comes before all else: a newer file's keys would only mislead.
func checkVersion(tree *document.Node) error {
	written, version := tree.Get("version"), 0
	if written == nil {
		return nil
	}
	if err := document.Whole(&version, between(1, largest)).Read(written); err != nil {
		return err
	}
	if version > formatVersion {
		return written.Errorf("this Drape reads version %d, not %d; the file needs a newer one", formatVersion, version)
	}
	return nil
}

// sections binds the tables that a scene has one of.
func (s *Scene) sections() []section {
	return []section{
		{"world", worldFields(&s.Settings, &s.Frames)},
		{"solver", solverFields(&s.Settings.Solver)},
		{"camera", s.Camera.fields()},
		{"light", s.Light.fields()},
		{"colors", document.Fields{document.Key("background", color(&s.Background)), document.Key("ground", color(&s.Ground))}},
	}
}

type section struct {
	key    string
	fields document.Fields
}

func (s *Scene) topFields() document.Fields {
	fields := document.Fields{document.Key("version", document.Raw(new(*document.Node)))}
	for _, section := range s.sections() {
		fields = append(fields, document.Key(section.key, document.Nested(section.fields)))
	}
	for _, kind := range kinds() {
		fields = append(fields, document.Key(kind, document.Tables(new([]*document.Node))))
	}
	return fields
}

func (s *Scene) buildBody(kind string, table *document.Node) (*Body, error) {
	body := &Body{Name: table.Get("name").Text, kind: kind, table: table}
	if twin := s.Body(body.Name); twin != nil && twin.table != table {
		return nil, table.Blame("name").Errorf("the body at %s has this name too", twin.table.Origin)
	}
	var err error
	switch kind {
	case clothKind:
		err = s.buildCloth(body)
	case softKind:
		err = s.buildSoft(body)
	default:
		err = s.buildRigid(body)
	}
	if err != nil {
		return nil, err
	}
	body.Mesh.Name = body.Name
	body.findMiddle()
	return body, s.checkIgnored(body)
}

// insert puts a body after the last one of its kind.
func (s *Scene) insert(body *Body) {
	at := len(s.Bodies)
	for at > 0 && slices.Index(kinds(), s.Bodies[at-1].kind) > slices.Index(kinds(), body.kind) {
		at--
	}
	s.Bodies = slices.Insert(s.Bodies, at, body)
}

// nameBodies calls each body that has no name after its kind: cloth, cloth2 and so on.
func nameBodies(tree *document.Node) {
	taken := map[string]bool{}
	for _, kind := range kinds() {
		for _, table := range tree.Get(kind).Tables() {
			if name := table.Get("name"); name != nil {
				taken[name.Text] = true
			}
		}
	}
	for _, kind := range kinds() {
		name, number := kind, 1
		for _, table := range tree.Get(kind).Tables() {
			if table.Get("name") != nil {
				continue
			}
			for taken[name] {
				number++
				name = kind + strconv.Itoa(number)
			}
			taken[name] = true
			table.Put("name", document.StringOf(name))
		}
	}
}

func freeName(stem string, taken func(string) bool) string {
	name := stem
	for n := 2; taken(name); n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}
