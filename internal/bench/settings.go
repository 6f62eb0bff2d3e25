package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// settings holds the cheapest known setting for each engine, work and goal.
type settings map[string]setting

const settingsFile = folder + "/settings.tsv"

const settingsHeader = "# The cheapest settings found: what, substeps, tuning, mean and p99 stretch. Written by make bench.\n"

func readSettings(path string) (settings, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	known := settings{}
	for i, line := range strings.Split(string(data), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		var found setting
		key, values, _ := strings.Cut(line, "\t")
		if _, err := fmt.Sscan(values, &found.substeps, &found.tuning, &found.gives.mean, &found.gives.p99); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		known[key] = found
	}
	return known, nil
}

func (known settings) write(path string) error {
	text := []byte(settingsHeader)
	for _, key := range slices.Sorted(maps.Keys(known)) {
		found := known[key]
		text = fmt.Appendf(text, "%s\t%d\t%g\t%.6g\t%.6g\n", key, found.substeps, found.tuning, found.gives.mean, found.gives.p99)
	}
	return os.WriteFile(path, text, 0o644)
}
