package rigid

import "slices"

// Filter says which bodies one passes through.
type Filter struct {
	Name   string
	Ignore []string
	// Groups has a bit for each that the body is in, and IgnoreGroups for each whose other bodies it passes through.
	Groups, IgnoreGroups uint32
}

// Excludes reports whether either of two bodies ignores the other.
func (f *Filter) Excludes(other *Filter) bool {
	masked := f != other && f.IgnoreGroups&other.Groups|other.IgnoreGroups&f.Groups != 0
	return masked || slices.Contains(f.Ignore, other.Name) || slices.Contains(other.Ignore, f.Name)
}

// Set copies a filter, and reports whether it differs from the last.
func (f *Filter) Set(to Filter) (changed bool) {
	if f.Name == to.Name && slices.Equal(f.Ignore, to.Ignore) && f.Groups == to.Groups && f.IgnoreGroups == to.IgnoreGroups {
		return false
	}
	*f = to
	f.Ignore = slices.Clone(to.Ignore)
	return true
}
