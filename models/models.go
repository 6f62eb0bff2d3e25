// Package models embeds Drape's built-in scenes, and the meshes, patterns and textures
// that they use. The program in internal/generate makes every mesh and texture.
package models

import "embed"

//go:generate go run ./internal/generate

// FS holds the folders scenes, meshes, patterns and textures. Meshes are in metres, with Y up.
//
//go:embed scenes meshes patterns textures
var FS embed.FS
