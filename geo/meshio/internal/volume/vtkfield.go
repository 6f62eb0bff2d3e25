package volume

import "github.com/drape/drape/geo/meshio/internal/scan"

// skipField passes over arrays that belong to the whole data set, such as its time or its author.
func (v *vtk) skipField() {
	v.Word() // its name
	for arrays := v.TextInt(); arrays > 0 && v.OK(); arrays-- {
		if string(v.Word()) == "NULL_ARRAY" {
			continue
		}
		components, tuples := v.TextInt(), v.TextInt()
		const most = 1 << 31
		if min(components, tuples) < 0 || max(components, tuples) >= most {
			v.Failf("an array cannot have %d tuples of %d components", tuples, components)
		}
		v.skipValues(v.Keyword(), components*tuples)
		if v.Next("METADATA") {
			v.skipMetadata()
		}
	}
}

func (v *vtk) skipValues(kind string, count int64) {
	switch kind {
	case "string", "utf8_string", "variant":
		v.Line()
		for ; count > 0 && v.OK(); count-- {
			v.skipString(v.Order != nil && kind != "variant")
		}
	case "bit":
		if v.Order != nil {
			count = (count + 7) / 8
		}
		v.skipValues("unsigned_char", count)
	default:
		number := v.numberType(kind)
		v.Skip(v.Fits(count, 1, number, "values"), number)
	}
}

// skipString passes over a line, which may be empty, or over a binary string.
// The top two bits of that say whether its length takes 8, 4, 2 or 1 bytes.
func (v *vtk) skipString(isBinary bool) {
	if !isBinary {
		v.Fits(1, 1, scan.Uint8, "strings")
		v.Line()
		return
	}
	first := v.Int(scan.Uint8)
	length := first & 0x3f
	for range 8>>(first>>6) - 1 {
		length = length<<8 | v.Int(scan.Uint8)
	}
	v.Skip(v.Fits(length, 1, scan.Uint8, "characters"), scan.Uint8)
}

// skipMetadata passes over lines up to a blank one.
func (v *vtk) skipMetadata() {
	for v.Line(); v.MoreOnLine(); {
		v.Line()
	}
}
