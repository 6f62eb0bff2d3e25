package usd

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo/meshio/internal/output"
	"github.com/drape/drape/geo/meshio/internal/srgb"
)

func materialPath(name string) string { return "/" + root + "/" + looks + "/" + name }

// writeMaterials returns the name of each material's prim.
func writeMaterials(w *output.Writer, palette output.Palette, textureNames []string) (prims []string) {
	w.Printf("\tdef Scope %q\n\t{\n", looks)
	taken := names{}
	for _, m := range palette.Materials {
		name := taken.unique(m.Name)
		prims = append(prims, name)
		path, color := materialPath(name), srgb.ToLinear(m.Color)
		w.Printf(surfaceShader, name, path, mgl32.Clamp(m.Roughness, 0, 1), color[0], color[1], color[2])
		if m.TextureIndex >= 0 {
			w.Printf(textureShaders, path, assetPath(textureNames[m.TextureIndex]), color[0], color[1], color[2])
		}
		w.Text("\t\t\t}\n\t\t}\n")
	}
	w.Text("\t}\n")
	return prims
}

// assetPath names a file beside the stage.
func assetPath(name string) string {
	if strings.Contains(name, "@") {
		return "@@@./" + strings.ReplaceAll(name, "@@@", `\@@@`) + "@@@"
	}
	return "@./" + name + "@"
}

// Each of these leaves its last shader open.
const (
	surfaceShader = `		def Material %q
		{
			token outputs:surface.connect = <%s/Surface.outputs:surface>
			def Shader "Surface"
			{
				uniform token info:id = "UsdPreviewSurface"
				token outputs:surface
				float inputs:roughness = %v
				color3f inputs:diffuseColor = (%v, %v, %v)
`
	textureShaders = `				color3f inputs:diffuseColor.connect = <%[1]s/Texture.outputs:rgb>
			}
			def Shader "UV"
			{
				uniform token info:id = "UsdPrimvarReader_float2"
				string inputs:varname = "st"
				float2 outputs:result
			}
			def Shader "Texture"
			{
				uniform token info:id = "UsdUVTexture"
				asset inputs:file = %[2]s
				float4 inputs:scale = (%[3]v, %[4]v, %[5]v, 1)
				token inputs:sourceColorSpace = "sRGB"
				token inputs:wrapS = "repeat"
				token inputs:wrapT = "repeat"
				float2 inputs:st.connect = <%[1]s/UV.outputs:result>
				float3 outputs:rgb
`
)
