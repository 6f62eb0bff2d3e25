package main

import (
	"encoding/json"
	"fmt"
	"text/tabwriter"

	"github.com/drape/drape/internal/info"
	"github.com/drape/drape/models"
	"github.com/drape/drape/scene"
)

type infoCommand struct {
	Input string `arg:"" help:"A mesh, a pattern, a scene file or a built-in scene's name."`
	JSON  bool   `help:"Print JSON."`
	overrides
}

// Run prints the figures.
func (i *infoCommand) Run(c *console) error {
	summary, err := info.Of(i.Input, i.options())
	if err != nil {
		return inputError{err}
	}
	c.warn(summary.Warnings...)
	if !i.JSON {
		return summary.WriteText(c.stdout)
	}
	encoder := json.NewEncoder(c.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(summary)
}

type scenesCommand struct {
	Name string `arg:"" optional:"" help:"Print this scene as a TOML file, to start your own from."`
}

// Run lists the scenes, or prints one.
func (s *scenesCommand) Run(c *console) error {
	if s.Name != "" {
		opened, err := scene.Open("builtin:"+s.Name, scene.Options{Library: models.FS})
		if err != nil {
			return inputError{err}
		}
		_, err = c.stdout.Write(opened.TOML("."))
		return err
	}
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	for _, listing := range scene.List(models.FS) {
		fmt.Fprintf(table, "%s\t%s\n", listing.Name, listing.Summary)
	}
	return table.Flush()
}
