package renderer

import (
	"embed"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

//go:embed shaders
var shaderFiles embed.FS

// program is a linked pair of shaders.
type program struct {
	name      uint32
	locations map[string]int32
}

// newProgram builds shaders/VERTEX.vert and shaders/FRAGMENT.frag. The
// fragment shader sees shaders/light.glsl, and the effort as constants.
func newProgram(vertex, fragment string, e effort) (*program, error) {
	p := &program{name: gl.CreateProgram(), locations: map[string]int32{}}
	head := fmt.Sprintf("#version 330 core\n#define SUN_TAPS %d\n#define SKY_DIRECTIONS %d\n", e.sunTap, e.skyDir)
	err := errors.Join(
		p.attach(gl.VERTEX_SHADER, head, vertex+".vert"),
		p.attach(gl.FRAGMENT_SHADER, head, "light.glsl", fragment+".frag"),
	)
	if err == nil {
		gl.LinkProgram(p.name)
		err = buildError(p.name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		p.close()
		return nil, fmt.Errorf("building the %s shader: %w", fragment, err)
	}
	p.use()
	for unit, sampler := range []string{pictureUnit: "picture", sunUnit: "sunDepth", skyUnit: "skyDepth"} {
		gl.Uniform1i(p.location(sampler), int32(unit))
	}
	return p, nil
}

// Texture units.
const (
	pictureUnit = iota
	sunUnit
	skyUnit
)

func (p *program) attach(kind uint32, source string, files ...string) error {
	for _, file := range files {
		text, err := shaderFiles.ReadFile("shaders/" + file)
		if err != nil {
			return err
		}
		source += string(text)
	}
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(p.name, shader)
	return buildError(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func buildError(name, stage uint32, query func(uint32, uint32, *int32), readLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	query(name, stage, &ok)
	if ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 4096)
	readLog(name, int32(len(log)), &length, &log[0])
	return errors.New(strings.TrimSpace(string(log[:length])))
}

func (p *program) use()   { gl.UseProgram(p.name) }
func (p *program) close() { gl.DeleteProgram(p.name) }

func (p *program) location(uniform string) int32 {
	at, known := p.locations[uniform]
	if !known {
		at = gl.GetUniformLocation(p.name, gl.Str(uniform+"\x00"))
		p.locations[uniform] = at
	}
	return at
}

func (p *program) setFloat(uniform string, v float32) { gl.Uniform1f(p.location(uniform), v) }

func (p *program) setBool(uniform string, on bool) {
	var v int32
	if on {
		v = 1
	}
	gl.Uniform1i(p.location(uniform), v)
}

func (p *program) setVec2(uniform string, v mgl32.Vec2) {
	gl.Uniform2f(p.location(uniform), v[0], v[1])
}

func (p *program) setVec3(uniform string, v ...mgl32.Vec3) {
	gl.Uniform3fv(p.location(uniform), int32(len(v)), &v[0][0])
}

func (p *program) setVec4(uniform string, v mgl32.Vec4) {
	gl.Uniform4f(p.location(uniform), v[0], v[1], v[2], v[3])
}

func (p *program) setMat3(uniform string, m ...mgl32.Mat3) {
	gl.UniformMatrix3fv(p.location(uniform), int32(len(m)), false, &m[0][0])
}

func (p *program) setMat4(uniform string, m mgl32.Mat4) {
	gl.UniformMatrix4fv(p.location(uniform), 1, false, &m[0])
}
