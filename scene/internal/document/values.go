package document

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Range bounds a number.
type Range struct {
	Min, Max float64
	Above    bool // Min itself is not allowed
}

func (r Range) check(n *Node, x float64) error {
	switch {
	case math.IsNaN(x):
		return n.Errorf("expected a number, not %s", n.describe())
	case r.Above && x <= r.Min:
		return n.Errorf("must be above %s, not %s", NumberOf(r.Min), n.describe())
	case x < r.Min:
		return n.Errorf("must be at least %s, not %s", NumberOf(r.Min), n.describe())
	case x > r.Max:
		return n.Errorf("must be at most %s, not %s", NumberOf(r.Max), n.describe())
	}
	return nil
}

type float interface{ float32 | float64 }

func bitsOf[T float]() int {
	if _, single := any(T(0)).(float32); single {
		return 32
	}
	return 64
}

// NumberOf returns a number with the fewest digits that read back the same.
func NumberOf[T float](x T) *Node {
	format := byte('g')
	if size := math.Abs(float64(x)); size >= 1 && size < 1e9 {
		format = 'f'
	}
	return &Node{Kind: Number, Text: strconv.FormatFloat(float64(x), format, -1, bitsOf[T]())}
}

// StringOf returns a string.
func StringOf(text string) *Node { return &Node{Kind: String, Text: text} }

// BoolOf returns a boolean.
func BoolOf(b bool) *Node { return &Node{Kind: Bool, Text: strconv.FormatBool(b)} }

// ListOf returns a list.
func ListOf(items ...*Node) *Node { return &Node{Kind: List, Items: items} }

func (n *Node) number(bits int, within Range) (float64, error) {
	if n.Kind != Number {
		advice := ""
		if regexp.MustCompile(`^[-+]?\d+,\d+$`).MatchString(n.Text) {
			advice = " (write decimals with a point, not a comma)"
		} else if _, err := strconv.ParseFloat(n.Text, 64); err == nil {
			advice = " (remove the quotes)"
		}
		return 0, n.Errorf("expected a number, not %s%s", n.describe(), advice)
	}
	x, err := strconv.ParseFloat(n.Text, bits)
	if err != nil && !math.IsInf(x, 0) {
		x = math.NaN()
	}
	return x, within.check(n, x)
}

// Real binds a number.
func Real[T float](target *T, within Range) Value {
	return Value{
		Read: func(n *Node) error {
			x, err := n.number(bitsOf[T](), within)
			*target = T(x)
			return err
		},
		Write: func() *Node { return NumberOf(*target) },
	}
}

// Whole binds a whole number. The range must lie within 2^53.
func Whole[T int | int32 | uint64](target *T, within Range) Value {
	return Value{
		Read: func(n *Node) error {
			x, err := n.number(64, within)
			if err == nil && x != math.Trunc(x) {
				return n.Errorf("expected a whole number, not %s", n.describe())
			}
			*target = T(x)
			return err
		},
		Write: func() *Node { return &Node{Kind: Number, Text: fmt.Sprint(*target)} },
	}
}

// Flag binds true or false.
func Flag(target *bool) Value {
	return Value{
		Read: func(n *Node) error {
			if n.Kind != Bool {
				return n.Errorf("expected true or false, not %s", n.describe())
			}
			*target = n.Text == "true"
			return nil
		},
		Write: func() *Node { return BoolOf(*target) },
	}
}

// Text binds a string. A number passes for its digits.
func Text(target *string) Value {
	return Value{
		Read: func(n *Node) error {
			if n.Kind != String && n.Kind != Number || n.Text == "" {
				return n.Errorf("expected some text, not %s", n.describe())
			}
			if strings.ContainsFunc(n.Text, unicode.IsControl) {
				return n.Errorf(`%s has a control character in it (in a path, write / or \\)`, n.describe())
			}
			*target = n.Text
			return nil
		},
		Write: func() *Node { return StringOf(*target) },
	}
}

// Choice binds one of some lower-case words, written in any case.
func Choice[T ~string](target *T, choices ...T) Value {
	return Value{
		Read: func(n *Node) error {
			word := T(strings.ToLower(strings.TrimSpace(n.Text)))
			if n.Kind == String && slices.Contains(choices, word) {
				*target = word
				return nil
			}
			valid := make([]string, len(choices))
			for i, choice := range choices {
				valid[i] = string(choice)
			}
			return n.Errorf("%s is not a known choice%s", strings.TrimPrefix(n.describe(), "the text "), Suggest(n.Text, valid))
		},
		Write: func() *Node { return StringOf(string(*target)) },
	}
}

// Tuple binds a list of a fixed length.
func Tuple(parts ...Value) Value {
	return Value{
		Read: func(n *Node) error {
			if n.Kind != List || len(n.Items) != len(parts) {
				return n.Errorf("expected a list of %d, not %s", len(parts), n.describe())
			}
			for i, part := range parts {
				if err := part.Read(n.Items[i]); err != nil {
					return err
				}
			}
			return nil
		},
		Write: func() *Node {
			list := ListOf()
			for _, part := range parts {
				list.Items = append(list.Items, part.Write())
			}
			return list
		},
	}
}

// Spread is a [Tuple] that also takes one value for all its parts.
func Spread(parts ...Value) Value {
	tuple := Tuple(parts...)
	return Value{
		Read: func(n *Node) error {
			if n.Kind != List {
				n = ListOf(slices.Repeat([]*Node{n}, len(parts))...)
			}
			return tuple.Read(n)
		},
		Write: func() *Node {
			list := tuple.Write()
			if slices.ContainsFunc(list.Items, func(n *Node) bool { return n.Text != list.Items[0].Text }) {
				return list
			}
			return list.Items[0]
		},
	}
}

// Slice binds a list of any length.
func Slice[T any](target *[]T, bind func(*T) Value) Value {
	return Value{
		Read: func(n *Node) error {
			if n.Kind != List {
				return n.Errorf("expected a list, not %s", n.describe())
			}
			*target = make([]T, len(n.Items))
			for i, item := range n.Items {
				if err := bind(&(*target)[i]).Read(item); err != nil {
					return err
				}
			}
			return nil
		},
		Write: func() *Node {
			list := ListOf()
			for i := range *target {
				list.Items = append(list.Items, bind(&(*target)[i]).Write())
			}
			return list
		},
	}
}
