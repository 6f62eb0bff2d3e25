package collide

import (
	"compress/gzip"
	"encoding/csv"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/drape/drape/internal/fixture"
	"github.com/drape/drape/internal/vec"
)

func TestGapMatchesASearch(t *testing.T) {
	const steps = 60
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 600 {
		var q quad
		for k := range q {
			q[k] = vec.V{X: random.Float64(), Y: random.Float64(), Z: random.Float64()}
			if trial%3 == 0 { // few places, so that features are often parallel or collapsed
				q[k] = vec.V{X: float64(random.IntN(2)), Y: float64(random.IntN(2))}
			}
		}
		split, least := int32(1+trial%2), math.Inf(1)
		for i := range (steps + 1) * (steps + 1) {
			s, u := float64(i%(steps+1))/steps, float64(i/(steps+1))/steps
			weights := [4]float64{1 - s, s, u - 1, -u}
			if split == 1 {
				weights = [4]float64{1, s - 1, -s * u, -s * (1 - u)}
			}
			least = min(least, q.sum(&weights).Len())
		}
		var g gap
		g.measure(&q, split)
		if g.distance > least+1e-12 || g.distance < least-2.0/steps || math.Abs(q.sum(&g.weights).Len()-g.distance) > 1e-12 {
			t.Fatalf("%v, split %d: distance %g, and by search %g", q, split, g.distance, least)
		}
	}
}

func readQueries(t *testing.T, path string) (points []vec.V, truths []bool) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(text).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		var n [7]float64
		for i := range n {
			n[i], err = strconv.ParseFloat(row[i], 64)
			if err != nil {
				t.Fatal(err)
			}
		}
		points, truths = append(points, vec.V{X: n[0] / n[1], Y: n[2] / n[3], Z: n[4] / n[5]}), append(truths, n[6] == 1)
	}
	return points, truths
}

func TestNoCollisionInThePublicQueriesIsMissed(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(fixture.Shared(t, "data/ccd/sample-queries"), "*", "*", "*.gz"))
	var collisions, misses, cleared int
	for _, path := range paths {
		split := int32(1)
		if strings.Contains(path, "edge-edge") {
			split = 2
		}
		points, truths := readQueries(t, path)
		for i := 0; i < len(points); i += 8 {
			start, end := quad(points[i:i+4]), quad(points[i+4:i+8])
			var g gap
			g.measure(&start, split)
			switch found := g.collides(&start, &end, split, 1e-9, 1.4e-9); {
			case truths[i] && !found:
				t.Errorf("%s: query %d is missed", path, i/8)
			case truths[i]:
				collisions++
			default:
				misses++
				if !found {
					cleared++
				}
			}
		}
	}
	if collisions < 100 || cleared < misses/2 {
		t.Errorf("%d collisions were found, and %d of %d near misses cleared", collisions, cleared, misses)
	}
}
