package collide

import (
	"os"
	"strconv"
)

func K(name string, d float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return v
	}
	return d
}

var Zoned, Rounds, Sweeps int
var kGive, kSq, kSqGive = K("GIVE", 0.08), float32(K("SQ", 0)), float32(K("SQG", 0.1))

var kSweeps, kRounds = int(K("SWEEPS", 4)), int32(K("ROUNDS", 24))
var kLimit = float32(K("LIMIT", 1.5))
var kSqLeft, kSqMargin = float32(K("SQL", 1.1)), float32(K("SQM", 1))
