// Package scan reads the words and numbers of mesh files, as text in the
// encodings that editors leave behind, or as binary.
package scan
