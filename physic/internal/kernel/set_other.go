//go:build (!amd64 && !arm64) || noasm

package kernel

func assembly() []*Set { return nil }
