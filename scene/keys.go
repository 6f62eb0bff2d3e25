package scene

import (
	"cmp"
	"slices"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

func keyFields(k *physic.Key) document.Fields {
	return document.Fields{
		document.Key("time", document.Real(&k.Time, between(0, largest))),
		document.Key("translate", vector(&k.Translate)),
		document.Key("rotate", vector(&k.Rotate)),
	}
}

// keyList binds keyframes. Motion starts from the start pose at time 0, so a
// first key that comes later is moved toward, and not jumped to.
func keyList(keys *[]physic.Key) document.Value {
	list := document.Slice(keys, func(k *physic.Key) document.Value {
		return document.Value{Read: keyFields(k).Read, Write: func() *document.Node {
			table := (&document.Node{}).Put("time", document.NumberOf(k.Time))
			keyFields(k).Record(table, keyFields(&physic.Key{}))
			return table
		}}
	})
	return document.Value{Write: list.Write, Read: func(n *document.Node) error {
		if err := list.Read(n); err != nil {
			return err
		}
		for i := 1; i < len(*keys); i++ {
			if before := (*keys)[i-1].Time; (*keys)[i].Time <= before {
				return n.Items[i].Blame("time").Errorf("must be later than the key before, at %g s", before)
			}
		}
		if len(*keys) > 0 && (*keys)[0].Time > 0 {
			*keys = slices.Insert(*keys, 0, physic.Key{})
		}
		return nil
	}}
}

func windKeys(target **physic.WindKeys) document.Value {
	var keys []physic.WindKey
	list := document.Slice(&keys, func(k *physic.WindKey) document.Value {
		fields := document.Fields{document.Key("time", document.Real(&k.Time, between(0, largest))), document.Key("wind", vector(&k.Wind))}
		return document.Value{Read: fields.Read, Write: func() *document.Node {
			return (&document.Node{}).Put("time", document.NumberOf(k.Time)).Put("wind", vector(&k.Wind).Write())
		}}
	})
	return document.Value{
		Read: func(n *document.Node) error {
			if err := list.Read(n); err != nil {
				return err
			}
			for i := 1; i < len(keys); i++ {
				if keys[i].Time <= keys[i-1].Time {
					return n.Items[i].Blame("time").Errorf("must be later than the key before, at %g s", keys[i-1].Time)
				}
			}
			*target = new(physic.WindKeys(keys))
			return nil
		},
		Write: func() *document.Node {
			keys = *cmp.Or(*target, new(physic.WindKeys))
			return list.Write()
		},
	}
}
