package scene

import (
	"slices"

	"github.com/drape/drape/physic"
	"github.com/drape/drape/scene/internal/document"
)

// readTacks fills a cloth's, once every body that they may name is built.
func (s *Scene) readTacks(body *Body) error {
	cloth, isCloth := body.Physics.(*physic.Cloth)
	if !isCloth {
		return nil
	}
	cloth.Tacks = nil
	for _, table := range body.tacks {
		tack, err := s.readTack(table, body, cloth)
		if err != nil {
			return err
		}
		cloth.Tacks = append(cloth.Tacks, tack)
	}
	return nil
}

func (s *Scene) readTack(table *document.Node, body *Body, cloth *physic.Cloth) (tack physic.Tack, err error) {
	own, name := selector{owner: "tack"}, body.Name
	err = append(own.fields(), document.Key("to", document.Text(&name)), document.Key("to_vertices", vertexList(&tack.ToVertices))).Read(table)
	if err != nil {
		return tack, err
	}
	tack.Vertices, err = own.pick(table, pinTarget{drawn: cloth.Mesh, held: cloth.Mesh}, false)
	if err != nil {
		return tack, err
	}
	other, listed := s.Body(name), table.Get("to_vertices")
	if other == nil {
		return tack, table.Get("to").Errorf("no body is called %q%s", name, choices(name, s.bodyNames()))
	}
	if n := len(tack.ToVertices); n > 1 && n != len(tack.Vertices) {
		return tack, listed.Errorf("there are %d for %d vertices; give one for each, or one for all", n, len(tack.Vertices))
	}
	target := pinTarget{drawn: other.Mesh, held: other.Mesh}
	switch physics := other.Physics.(type) {
	case *physic.Cloth:
		target = pinTarget{drawn: physics.Mesh, held: physics.Mesh}
	case *physic.Soft:
		target.held = physics.Volume
	}
	if err := checkVertices(listed, tack.ToVertices, len(target.drawn.Positions)); err != nil {
		return tack, err
	}
	tack.To, tack.ToVertices = other.Physics, target.nearestHeld(tack.ToVertices)
	return tack, nil
}

// dropTacks removes a body's tacks to another.
func (b *Body) dropTacks(to *Body) {
	cloth, isCloth := b.Physics.(*physic.Cloth)
	if !isCloth || len(b.tacks) == 0 {
		return
	}
	cloth.Tacks = slices.DeleteFunc(slices.Clone(cloth.Tacks), func(t physic.Tack) bool { return t.To == to.Physics })
	b.tacks = slices.DeleteFunc(slices.Clone(b.tacks), func(table *document.Node) bool { return table.Get("to") != nil && table.Get("to").Text == to.Name })
	b.table.Put("tack", document.ListOf(b.tacks...))
}
