package bvh

// Split is a way to divide a node's primitives in two, by their centres. Where
// it cannot separate them, the median is used.
type Split int

// The splits, from the best trees to the worst.
const (
	SAH             Split = iota // the cheapest of some planes on each axis, by the surface area heuristic
	Median                       // equal halves along the longest axis
	LongestMidpoint              // the middle of the longest axis
	XMidpoint                    // the middle of the X axis
)

// Splits returns every split.
func Splits() []Split { return []Split{SAH, Median, LongestMidpoint, XMidpoint} }

// String returns the split's name.
func (s Split) String() string {
	switch s {
	case SAH:
		return "binned SAH"
	case Median:
		return "median"
	case LongestMidpoint:
		return "longest-axis midpoint"
	case XMidpoint:
		return "X midpoint"
	}
	return "unknown split"
}

// Options shape a tree. The zero value is a good choice.
type Options struct {
	Split    Split
	LeafSize int // the most primitives in a leaf; 0 means 4
}

func (o Options) leafSize() int {
	if o.LeafSize <= 0 {
		return 4
	}
	return o.LeafSize
}
