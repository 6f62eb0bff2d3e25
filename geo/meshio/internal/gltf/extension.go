package gltf

import (
	"slices"
	"strings"

	"github.com/drape/drape/geo/meshio/internal/input"
)

const dracoExtension = "KHR_draco_mesh_compression"

// checkRequired refuses a file whose shape or motion would be misread.
func checkRequired(file *input.File, extensions []string) error {
	extensions = slices.DeleteFunc(extensions, isSupported)
	if missing := slices.DeleteFunc(slices.Clone(extensions), leavesShape); len(missing) > 0 {
		return file.Errorf(0, "the file requires an extension that is not supported: %q; export it without", strings.Join(missing, ", "))
	}
	if len(extensions) > 0 {
		file.Warnf(0, "%q does not affect shape or motion, and is ignored", strings.Join(extensions, ", "))
	}
	return nil
}

func isSupported(extension string) bool {
	return slices.Contains([]string{
		dracoExtension, "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
		"KHR_animation_pointer", "KHR_texture_transform", "KHR_materials_pbrSpecularGlossiness", "EXT_texture_webp",
	}, extension)
}

// leavesShape goes by Khronos's rule for names, VENDOR_scope_feature, and so
// knows extensions that are newer than it.
func leavesShape(extension string) bool {
	vendor, rest, _ := strings.Cut(strings.ToLower(extension), "_")
	scope, _, _ := strings.Cut(rest, "_")
	return vendor == "vrm" || vendor == "vrmc" || rest == "node_visibility" || rest == "primitive_outline" || slices.Contains([]string{
		"material", "materials", "texture", "textures", "packing", "technique", "techniques", "blend", "alpha",
		"light", "lights", "lightmap", "environment", "camera", "displaymapping", "audio", "xmp", "lod",
	}, scope)
}

// target returns the node and the property that a channel moves. KHR_animation_pointer
// names them as "/nodes/3/rotation", and may also name what has no bearing on shape.
func (c channel) target() (node *integer, path string) {
	parts := strings.Split(c.Target.Extensions.Pointer.Pointer, "/")
	if c.Target.Path != "pointer" || len(parts) != 4 || parts[1] != "nodes" {
		return c.Target.Node, c.Target.Path
	}
	node = new(integer)
	if node.UnmarshalJSON([]byte(parts[2])) != nil {
		return nil, ""
	}
	return node, parts[3]
}
