package gltf

import (
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/input"
)

// document is the part of glTF's JSON that bears on shape, motion and base colour.
type document struct {
	Scene      integer
	Scenes     []struct{ Nodes []integer }
	Nodes      []node
	Meshes     []mesh
	Skins      []skin
	Animations []animation

	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []buffer

	Materials []material
	Textures  []texture
	Images    []imageSource
}

// integer is an index, a size or a count. JSON may spell it 2.0 or 2e0.
type integer int

func (n *integer) UnmarshalJSON(text []byte) error {
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil || x != math.Trunc(x) || x < 0 || x > math.MaxUint32 {
		return fmt.Errorf("%s is not a valid index, size or count", input.Quote(text))
	}
	*n = integer(x)
	return nil
}

type node struct {
	Name       string
	Children   []integer
	Mesh, Skin *integer
	Weights    []float32

	Matrix, Translation, Rotation, Scale []float64
}

type mesh struct {
	Name       string
	Primitives []primitive
	Weights    []float32
}

type primitive struct {
	Attributes              map[string]integer
	Targets                 []map[string]integer
	Indices, Material, Mode *integer
}

type skin struct {
	Joints              []integer
	InverseBindMatrices *integer
}

type animation struct {
	Name     string
	Channels []channel
	Samplers []sampler
}

type channel struct {
	Sampler integer
	Target  struct {
		Node *integer
		Path string
	}
}

type sampler struct {
	Input, Output integer
	Interpolation string
}

type accessor struct {
	span
	Count      integer
	Type       string
	Normalized bool
	Sparse     *struct {
		Count           integer
		Indices, Values span
	}
}

// span is where a run of numbers starts.
type span struct {
	BufferView    *integer
	ByteOffset    integer
	ComponentType integer
}

type bufferView struct {
	Buffer, ByteOffset, ByteLength, ByteStride integer
}

type buffer struct {
	URI        string
	ByteLength integer

	data []byte // once read
}

type material struct {
	Name string
	PBR  struct {
		BaseColorFactor  *mgl32.Vec4
		BaseColorTexture *textureUse
		RoughnessFactor  *float32
	} `json:"pbrMetallicRoughness"`
	Extensions struct {
		Glossy *struct {
			DiffuseFactor    *mgl32.Vec4
			DiffuseTexture   *textureUse
			GlossinessFactor *float32
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type textureUse struct {
	Index, TexCoord integer
	Extensions      struct {
		Transform *struct {
			Offset   mgl32.Vec2
			Rotation float32
			Scale    *mgl32.Vec2
			TexCoord *integer
		} `json:"KHR_texture_transform"`
	}
}

type texture struct {
	Source     *integer
	Extensions struct {
		WebP struct{ Source *integer } `json:"EXT_texture_webp"`
	}
}

type imageSource struct {
	URI        string
	BufferView *integer
}

// item returns an entry of one of the document's lists.
func item[T any](list []T, index integer, kind string) (*T, error) {
	if int(index) >= len(list) {
		return nil, fmt.Errorf("%s %d is out of range: there are %d", kind, index, len(list))
	}
	return &list[index], nil
}

// or returns an optional value, or its default.
func or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
