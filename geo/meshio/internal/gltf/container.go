package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/drape/drape/geo/meshio/internal/input"
	"github.com/drape/drape/geo/meshio/internal/scan"
	"github.com/drape/drape/internal/text"
)

// unpack returns the JSON of a file and, of a binary one, its buffer.
func unpack(data []byte) (source, stored []byte, err error) {
	const headerSize, chunkHeaderSize = 12, 8
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return text.Decode(data, text.Raw), nil, nil
	}
	if len(data) < headerSize {
		return nil, nil, errors.New("the file is cut short")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("this is glTF version %d, and only 2 is supported", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("the file is cut short: it declares %d bytes and holds %d", length, len(data))
	}
	for rest := data[headerSize:max(length, headerSize)]; len(rest) >= chunkHeaderSize; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:8])
		rest = rest[chunkHeaderSize:]
		if size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("the file is cut short: a chunk declares %d bytes and holds %d", size, len(rest))
		}
		if kind == "JSON" && source == nil {
			source = rest[:size]
		} else if kind == "BIN\x00" && stored == nil {
			stored = rest[:size]
		}
		rest = rest[size:]
	}
	if source == nil {
		return nil, nil, errors.New("the file has no JSON chunk")
	}
	return source, stored, nil
}

func parseDocument(file *input.File, source []byte) (*document, error) {
	if at := tooDeep(source); at >= 0 {
		return nil, file.Errorf(scan.LineAt(source, at), "%w", input.CheckDepth(input.MaxDepth+1))
	}
	// The version comes first, since version 1 has other types under the same names.
	var head struct {
		Asset              struct{ Version, MinVersion string }
		ExtensionsRequired []string
	}
	source = bytes.TrimRight(source, "\x00\x1a")
	if err := decode(file, source, &head); err != nil {
		return nil, err
	}
	switch asset := head.Asset; {
	case asset.Version == "":
		return nil, file.Errorf(0, "not a glTF file: it has no asset version")
	case !strings.HasPrefix(asset.Version, "2."):
		return nil, file.Errorf(0, "this is glTF version %s, and only 2 is supported", input.Quote(asset.Version))
	case asset.MinVersion != "" && asset.MinVersion != "2.0":
		return nil, file.Errorf(0, "the file needs glTF version %s, and only 2.0 is supported", input.Quote(asset.MinVersion))
	}
	if err := checkRequired(file, head.ExtensionsRequired); err != nil {
		return nil, err
	}
	doc := &document{}
	return doc, decode(file, source, doc)
}

func decode(file *input.File, text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return file.Errorf(scan.LineAt(text, int(syntax.Offset)), "not valid JSON: %w", err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return file.Errorf(scan.LineAt(text, int(mismatch.Offset)), "%q cannot be this %s", mismatch.Field, mismatch.Value)
	}
	if err != nil {
		return file.Errorf(0, "%w", err)
	}
	return nil
}

// tooDeep returns the offset at which JSON passes the limit on nesting, or -1.
func tooDeep(text []byte) int {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case inString:
		case c == '{' || c == '[':
			depth++
			if depth > input.MaxDepth {
				return i
			}
		case c == '}' || c == ']':
			depth--
		}
	}
	return -1
}

// dataURI decodes a URI that holds its own content.
func dataURI(uri string) ([]byte, error) {
	head, content, _ := strings.Cut(uri, ",")
	if !strings.HasSuffix(head, ";base64") {
		text, err := url.PathUnescape(content)
		return []byte(text), err
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "="))
	if err != nil {
		return nil, fmt.Errorf("a data URI is damaged: %w", err)
	}
	return data, nil
}

func isDataURI(uri string) bool { return strings.HasPrefix(uri, "data:") }

// pathOf undoes a URI's escapes, unless it was written with none.
func (r *reader) pathOf(uri string) string {
	uri = strings.TrimPrefix(uri, "file://")
	if _, ok := r.file.Find(uri); !ok {
		if path, err := url.PathUnescape(uri); err == nil {
			return path
		}
	}
	return uri
}

func (r *reader) buffer(index integer) ([]byte, error) {
	b, err := item(r.doc.Buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	if b.data == nil {
		b.data, err = r.fetch(b.URI)
		if err != nil {
			return nil, fmt.Errorf("buffer %d: %w", index, err)
		}
	}
	if len(b.data) < int(b.ByteLength) {
		return nil, fmt.Errorf("buffer %d is cut short: it declares %d bytes and holds %d", index, b.ByteLength, len(b.data))
	}
	return b.data[:b.ByteLength], nil
}

func (r *reader) fetch(uri string) ([]byte, error) {
	switch {
	case uri == "":
		return nil, errors.New("it has no URI, and the file has no binary chunk")
	case isDataURI(uri):
		return dataURI(uri)
	}
	path := r.pathOf(uri)
	found, _ := r.file.Find(path)
	if r.external[found] == nil {
		file, err := r.file.Sibling(path)
		if err != nil {
			return nil, err
		}
		r.external[found], r.size = file.Data, r.size+len(file.Data)
	}
	return r.external[found], nil
}

func (r *reader) view(index integer) (data []byte, stride int, err error) {
	v, err := item(r.doc.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	err = r.decompressView(v)
	data = v.decompressed
	if err == nil && data == nil {
		data, err = r.bytes(v.Buffer, v.ByteOffset, v.ByteLength)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("buffer view %d: %w", index, err)
	}
	return data, int(v.ByteStride), nil
}

func (r *reader) bytes(buffer, offset, length integer) ([]byte, error) {
	data, err := r.buffer(buffer)
	if err != nil {
		return nil, err
	}
	if int(offset+length) > len(data) {
		return nil, errors.New("it runs past the end of its buffer")
	}
	return data[offset:][:length], nil
}
