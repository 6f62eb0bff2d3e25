// Package progress lets long work say how far it has come, to whoever made its context.
package progress

import "context"

// Unknown is the fraction of a stage whose length cannot be told.
const Unknown = -1

type key struct{}

// With returns a context whose reports go to a function, on the goroutine that does the work.
func With(ctx context.Context, listen func(stage string, fraction float64)) context.Context {
	return context.WithValue(ctx, key{}, listen)
}

// Report tells the context's listener, if it has one, of the part of a stage that is done.
func Report(ctx context.Context, stage string, fraction float64) {
	if listen, ok := ctx.Value(key{}).(func(string, float64)); ok {
		listen(stage, fraction)
	}
}
