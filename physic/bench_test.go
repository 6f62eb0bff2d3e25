package physic_test

import (
	"fmt"
	"testing"

	"github.com/drape/drape/physic"
)

// BenchmarkManyCloths hangs small cloths in rows over a floor. The time for each should not grow with their number.
func BenchmarkManyCloths(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			settings := physic.DefaultSettings()
			settings.Threads, settings.Wind = 1, v3{1, 0, 0}
			world, err := physic.NewWorld(settings)
			check := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			check(err)
			defer world.Close()
			check(world.Add(floor()))
			for i := range count {
				check(world.Add(hung(0.3, 7, v3{float32(i % 32), 0.5, float32(i / 32)})))
			}
			check(world.Prepare())
			for b.Loop() {
				check(world.Step())
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/cloth")
		})
	}
}
