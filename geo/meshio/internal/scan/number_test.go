package scan

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func agree(t *testing.T, text string) (plain bool) {
	t.Helper()
	got, end := PlainFloat([]byte(text), 0)
	if end < 0 {
		return false
	}
	if want, err := strconv.ParseFloat(text[:end], 32); err != nil || math.Float32bits(got) != math.Float32bits(float32(want)) {
		t.Fatalf("%q gives %v; strconv gives %v, %v", text[:end], got, float32(want), err)
	}
	return true
}

func TestPlainFloatRoundsAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const trials = 50_000
	plain := 0
	for range trials {
		x := float32(random.NormFloat64() * math.Pow10(random.IntN(60)-40))
		agree(t, strconv.FormatFloat(float64(x), 'g', -1, 32))
		if agree(t, strconv.FormatFloat(random.NormFloat64(), 'e', random.IntN(20), 64)) {
			plain++
		}
		agree(t, strconv.FormatFloat(float64(x), 'f', random.IntN(30), 64))
		midway := (float64(x) + float64(math.Nextafter32(x, 0))) / 2
		agree(t, strconv.FormatFloat(midway, 'e', 12+random.IntN(30), 64))
	}
	if plain < trials*95/100 {
		t.Errorf("only %d of %d ordinary numbers are plain", plain, trials)
	}
}

func FuzzPlainFloat(f *testing.F) {
	for _, seed := range []string{"-0", ".8e-001", "16777217", "7.038531e-26", "3.4028236e38", "1e-45", "1.e+", "-."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { agree(t, text) })
}
