package rigid

import "slices"

// Filter says which bodies one passes through.
type Filter struct {
	Name   string
	Ignore []string
}

// Excludes reports whether either of two bodies ignores the other.
func (f *Filter) Excludes(other *Filter) bool {
	return slices.Contains(f.Ignore, other.Name) || slices.Contains(other.Ignore, f.Name)
}

// Set copies a name and a list, and reports whether they differ from the last.
func (f *Filter) Set(name string, ignore []string) (changed bool) {
	if f.Name == name && slices.Equal(f.Ignore, ignore) {
		return false
	}
	*f = Filter{name, slices.Clone(ignore)}
	return true
}
