package scene

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/physic"
)

func TestAPinOnAnUnusedVertexIsReported(t *testing.T) {
	s := openText(t, "[[cloth]]\nmesh = 'panels.obj'\n[[cloth.pin]]\nvertices = [0, 8]")
	if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "s.toml:4: cloth.cloth.pin.0.vertices: no face uses vertex 8") {
		t.Errorf("the warnings are %q", s.Warnings)
	}
}

func TestAGroupWithASpaceInItsNameCanBePinned(t *testing.T) {
	s := open(t, write(t, "s.toml", "[[cloth]]\nmesh = 'm.obj'\npin = [{ group = 'left arm' }]",
		"m.obj", strings.NewReplacer("left", "left arm", "right", "right arm").Replace(panelsOBJ)))
	if got := physics[*physic.Cloth](t, s, "cloth").Pins[0].Vertices; !slices.Equal(got, []int32{0, 1, 2, 3}) {
		t.Errorf("the pin holds %v", got)
	}
}

func TestOverridesCanNameAnyBody(t *testing.T) {
	for name, keys := range map[string][]string{
		`Bob's`:     {`Bob's`, `"Bob's"`},
		`it's Al's`: {`it's Al's`},
		`12" hem`:   {`12" hem`, `'12" hem'`, `"12\" hem"`},
		`"x"`:       {`"x"`, `'"x"'`},
		`a=b`:       {`a=b`, `"a=b"`},
		`other=1.5`: {`'other=1.5'`},
	} {
		for _, key := range keys {
			s := openText(t, "[[cloth]]\nname = 'other'\ngrid.vertices = 2\n[[cloth]]\ngrid.vertices = 2\nname = "+strconv.Quote(name), "cloth."+key+".density=7")
			if got := physics[*physic.Cloth](t, s, name).Fabric.Density; got != 7 {
				t.Errorf("%s leaves a density of %v", key, got)
			}
		}
	}
}

func TestKeysSettleACachesAxesAndStart(t *testing.T) {
	const header = "POINTCACHE2\x00\x01\x00\x00\x00\x03\x00\x00\x00\x00\x00\xc8\x42\x00\x00\x80\x3f\x02\x00\x00\x00" // from frame 100
	cache, err := binary.Append([]byte(header), binary.LittleEndian, []mgl32.Vec3{{}, {1, 0, 0}, {0, 0, 1}, {}, {1, 0, 0}, {0, 0, 2}})
	if err != nil {
		t.Fatal(err)
	}
	path := write(t, "s.toml", "[[rigid]]\nmesh = 'm.obj'\ncache = 'm.pc2'\nease = 0", "m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "m.pc2", string(cache))
	for _, c := range []struct {
		set      []string
		want     mgl32.Vec3
		warnings int
	}{
		{nil, mgl32.Vec3{0, 1, 0}, 2},
		{[]string{"rigid.0.cache_up=z", "rigid.0.cache_start=0"}, mgl32.Vec3{0, 2, 0}, 0},
		{[]string{"rigid.0.cache_up=y"}, mgl32.Vec3{0, 0, 1}, 1},
	} {
		s, positions := open(t, path, c.set...), make([]mgl32.Vec3, 3)
		physics[*physic.Rigid](t, s, "rigid").Animation.Sample(1, positions)
		if positions[2] != c.want || len(s.Warnings) != c.warnings {
			t.Errorf("%q gives %v and %q", c.set, positions[2], s.Warnings)
		}
	}
}
