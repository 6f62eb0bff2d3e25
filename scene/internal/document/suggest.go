package document

import (
	"fmt"
	"slices"
	"strings"
)

// Suggest ends a complaint about a word: it names the nearest valid one, and
// lists them all if they are few.
func Suggest(word string, valid []string) string {
	const few = 16
	switch {
	case len(valid) == 0:
		return "; there are none"
	case len(valid) == 1 || len(valid) > few:
		return fmt.Sprintf("; did you mean %q?", nearest(word, valid))
	}
	return fmt.Sprintf("; did you mean %q? (valid: %s)", nearest(word, valid), strings.Join(valid, ", "))
}

func nearest(word string, valid []string) string {
	typed := []rune(strings.ToLower(shorten(word)))
	return slices.MinFunc(valid, func(a, b string) int {
		return editDistance(typed, []rune(strings.ToLower(shorten(a)))) - editDistance(typed, []rune(strings.ToLower(shorten(b))))
	})
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b []rune) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			if i == 0 || j == 0 {
				cost[i][j] = i + j
				continue
			}
			change := cost[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			cost[i][j] = min(change, cost[i-1][j]+1, cost[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-2][j-2]+1)
			}
		}
	}
	return cost[len(a)][len(b)]
}
