package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
)

// ParseJSON reads a JSON object. A key whose value is null counts as absent.
// Errors name the file and the line.
func ParseJSON(name string, data []byte) (*Node, error) {
	r := jsonReader{source: newSource(name, data)}
	r.decoder = json.NewDecoder(bytes.NewReader(r.text))
	r.decoder.UseNumber()
	root, err := r.value(0)
	if err != nil {
		return nil, err
	}
	if root == nil || root.Kind != Table {
		return nil, r.at(0).Errorf("expected a JSON object: { ... }")
	}
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, r.here().Errorf("there is more after the closing brace")
	}
	root.Origin.Line = 0
	return root, nil
}

type jsonReader struct {
	*source
	decoder *json.Decoder
}

func (r *jsonReader) here() Origin { return r.at(int(r.decoder.InputOffset())) }

func (r *jsonReader) token() (json.Token, error) {
	token, err := r.decoder.Token()
	if err == nil {
		return token, nil
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, r.at(len(r.text)).Errorf("the file ends too soon")
	}
	offset := int(r.decoder.InputOffset())
	rest := bytes.TrimLeft(r.text[offset:], " \t\n")
	offset = len(r.text) - len(rest)
	if regexp.MustCompile(`,\s*$`).Match(r.text[max(offset-200, 0):offset]) && bytes.IndexAny(rest, "]}") == 0 {
		return nil, r.at(offset).Errorf("JSON allows no comma before a closing bracket")
	}
	return nil, r.complain(offset, err.Error())
}

// value returns nil for null.
func (r *jsonReader) value(depth int) (*Node, error) {
	token, err := r.token()
	if err != nil {
		return nil, err
	}
	n := &Node{Origin: r.here()}
	switch token := token.(type) {
	case string:
		n.Kind, n.Text = String, token
	case json.Number:
		n.Kind, n.Text = Number, token.String()
	case bool:
		n.Kind, n.Text = Bool, strconv.FormatBool(token)
	case json.Delim:
		if token == '[' {
			n.Kind = List
		}
		err = r.items(n, depth+1)
	default:
		n = nil
	}
	return n, err
}

func (r *jsonReader) items(n *Node, depth int) error {
	if depth > maxDepth {
		return tooDeep(n.Origin)
	}
	for r.decoder.More() {
		if err := r.item(n, depth); err != nil {
			return err
		}
	}
	_, err := r.token()
	return err
}

func (r *jsonReader) item(n *Node, depth int) error {
	var key string
	if n.Kind == Table {
		token, err := r.token()
		if err != nil {
			return err
		}
		key, _ = token.(string) // the decoder allows nothing else here
		if old := n.Get(key); old != nil {
			return repeated(r.here(), key, old)
		}
	}
	item, err := r.value(depth)
	switch {
	case err != nil:
		return err
	case n.Kind == List && item == nil:
		return r.here().Errorf("a list cannot hold null")
	case n.Kind == List:
		n.Items = append(n.Items, item)
	case item != nil:
		n.Put(key, item)
	}
	return nil
}
