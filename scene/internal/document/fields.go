package document

import (
	"slices"
	"strings"
)

// Value ties a Go variable to a value in a document.
type Value struct {
	Read  func(*Node) error
	Write func() *Node // nil if the variable is never written back
}

// Then returns a value that calls f after it has been read.
func (v Value) Then(f func()) Value {
	read := v.Read
	v.Read = func(n *Node) error {
		err := read(n)
		if err == nil {
			f()
		}
		return err
	}
	return v
}

// Field is a key and its variable.
type Field struct {
	Key string
	Value
}

// Key returns a field.
func Key(key string, value Value) Field { return Field{key, value} }

// Fields are all the keys that a table may have.
type Fields []Field

// Keys lists the keys.
func (f Fields) Keys() []string {
	keys := make([]string, len(f))
	for i, field := range f {
		keys[i] = field.Key
	}
	return keys
}

// Read sets the variables of the keys that a table has, in the order of the
// fields, so that a later one may override an earlier one. A nil table sets none.
func (f Fields) Read(table *Node) error {
	if table == nil {
		return nil
	}
	if table.Kind != Table {
		return table.Errorf("expected a table with keys such as %s, not %s", strings.Join(f.Keys()[:min(len(f), 3)], ", "), table.describe())
	}
	valid := f.Keys()
	for i, key := range table.Keys {
		if !slices.Contains(valid, key) {
			return table.Items[i].Errorf("unknown key %q%s", shorten(key), Suggest(key, valid))
		}
	}
	for _, field := range f {
		if value := table.Get(field.Key); value != nil {
			if err := field.Read(value); err != nil {
				return err
			}
		}
	}
	return nil
}

// Record writes into a table the fields that differ from the same list bound to
// older variables, and leaves the rest as the user wrote them.
func (f Fields) Record(table *Node, older Fields) {
	for i, field := range f {
		if field.Write == nil {
			continue
		}
		if value := field.Write(); value.String() != older[i].Write().String() {
			table.Put(field.Key, value)
		}
	}
}

// Nested binds a table inside a table.
func Nested(fields Fields) Value { return Value{Read: fields.Read} }

// Raw hands over a value unread, for keys that need more than one variable.
func Raw(target **Node) Value {
	return Value{Read: func(n *Node) error { *target = n; return nil }}
}

// Tables binds a list of tables, each still to be read.
func Tables(target *[]*Node) Value {
	return Value{Read: func(n *Node) error {
		*target = n.Tables()
		if n.Kind != List || len(*target) != len(n.Items) {
			return n.Errorf("expected a list of tables ([[double brackets]] in TOML), not %s", n.describe())
		}
		return nil
	}}
}
