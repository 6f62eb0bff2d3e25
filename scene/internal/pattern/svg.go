package pattern

func ReadSVG(string, []byte) (*Pattern, error) { return nil, nil }
