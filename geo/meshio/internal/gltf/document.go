package gltf

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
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

	ExtensionsRequired []string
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

// attributes maps names to indices.
type attributes map[string]integer

// UnmarshalJSON leaves out an index of -1, which older VRM exporters write for none.
func (a *attributes) UnmarshalJSON(text []byte) error {
	var written map[string]json.RawMessage
	if err := json.Unmarshal(text, &written); err != nil {
		return fmt.Errorf("%s is not a table of attributes", input.Quote(text))
	}
	*a = attributes{}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		var index integer
		if string(written[name]) == "-1" {
			continue
		}
		if err := index.UnmarshalJSON(written[name]); err != nil {
			return err
		}
		(*a)[name] = index
	}
	return nil
}

type node struct {
	Name       string
	Children   []integer
	Mesh, Skin *integer
	Weights    []float32

	Matrix, Translation, Rotation, Scale []float64

	Extensions struct {
		Instancing struct{ Attributes attributes } `json:"EXT_mesh_gpu_instancing"`
	}
}

type mesh struct {
	Name       string
	Primitives []primitive
	Weights    []float32
}

type primitive struct {
	Attributes              attributes
	Targets                 []attributes
	Indices, Material, Mode *integer
	Extensions              struct {
		Draco *dracoMesh `json:"KHR_draco_mesh_compression"`
	}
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
		Node       *integer
		Path       string
		Extensions struct {
			Pointer struct{ Pointer string } `json:"KHR_animation_pointer"`
		}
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

// width returns the numbers in one element.
func (a *accessor) width() int {
	return map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[a.Type]
}

// span is where a run of numbers starts.
type span struct {
	BufferView    *integer
	ByteOffset    integer
	ComponentType integer
}

type bufferView struct {
	Buffer, ByteOffset, ByteLength, ByteStride integer
	Extensions                                 struct {
		Meshopt      *meshoptView `json:"KHR_meshopt_compression"`
		OlderMeshopt *meshoptView `json:"EXT_meshopt_compression"`
	}

	decompressed []byte // stands for its part of the buffer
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
