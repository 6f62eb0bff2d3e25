package gui

import (
	"bytes"
	"cmp"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
)

const fontSize = 15 // points

// face is one font in a file that may hold several.
type face struct {
	data  []byte
	index int
}

// loadFonts makes the regular face the default, and returns the heavier one.
// Both take the characters that they lack from the system's fonts.
func loadFonts() (bold *imgui.Font) {
	others := eastAsianFaces()
	for _, own := range [][]byte{goregular.TTF, gomedium.TTF} {
		for i, f := range append([]face{{data: own}}, others...) {
			config := imgui.NewFontConfig()
			config.SetFontDataOwnedByAtlas(false) // so it makes a copy
			config.SetMergeMode(i > 0)
			config.SetFontNo(uint32(f.index))
			bold = imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&f.data[0])), int32(len(f.data)), fontSize, config, nil)
			runtime.KeepAlive(f.data)
			config.Destroy()
		}
	}
	return bold
}

// eastAsianFaces returns installed fonts that between them have Chinese, Japanese and Korean, as far as there are any.
func eastAsianFaces() (faces []face) {
	cache, _ := os.UserCacheDir()
	installed, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(cmp.Or(cache, os.TempDir()), "drape"))
	oddness := func(f fontscan.Footprint) float64 {
		odd := math.Abs(float64(f.Aspect.Weight - font.WeightNormal))
		if f.Aspect.Style != font.StyleNormal || strings.Contains(f.Family, "serif") || strings.Contains(f.Family, "mono") {
			odd += 1000
		}
		return odd
	}
	installed = slices.SortedStableFunc(slices.Values(installed), func(a, b fontscan.Footprint) int { return cmp.Compare(oddness(a), oddness(b)) })
	missing := []rune("单體込あ한") // simplified and traditional Chinese, kanji, kana and Hangul
	for _, f := range installed {
		if !slices.ContainsFunc(missing, f.Runes.Contains) {
			continue
		}
		data, _ := os.ReadFile(f.Location.File)
		if found := (face{data, int(f.Location.Index)}); found.readable() {
			faces, missing = append(faces, found), slices.DeleteFunc(missing, f.Runes.Contains)
		}
	}
	return faces
}

// readable reports whether a face has plain outlines. ImGui aborts on one with only bitmaps or CFF2.
func (f face) readable() bool {
	all, _ := opentype.NewLoaders(bytes.NewReader(f.data))
	return f.index < len(all) && (all[f.index].HasTable(opentype.MustNewTag("glyf")) || all[f.index].HasTable(opentype.MustNewTag("CFF ")))
}
