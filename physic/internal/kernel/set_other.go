//go:build !amd64 || noasm

package kernel

func assembly() []*Set { return nil }
