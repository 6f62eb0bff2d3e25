package body

// Policy is what a program says about the time that is spent on a body.
type Policy struct {
	Priority int
	// A Wakeful body keeps its island awake. An island whose bodies are all Dormant is not simulated.
	Wakeful, Dormant bool
}

// SetPolicy wakes a body whose sleep is ruled otherwise than it was.
func (e *Edits) SetPolicy(p Policy) {
	e.Disturbed = e.Disturbed || p.Wakeful != e.Wakeful || p.Dormant != e.Dormant
	e.Policy = p
}
