package sweep

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/drape/drape/internal/bake"
	"github.com/drape/drape/scene"
)

// placeholder stands for the case's name in a path.
const placeholder = "{case}"

// Plan says what a sweep bakes.
type Plan struct {
	Input string
	Scene scene.Options // with the overrides that every case has
	Cases *Cases
	Table string

	// Each of these paths has {case} in it.
	Outputs            []string
	Report, Checkpoint string

	Flags   []string // bake's other flags that change a result
	Version string   // of the program, which may change one too
	Retry   bool     // bake again the cases that failed
	Runner  Runner
}

// Runner says how one case is run.
type Runner struct {
	Program string   // drape itself
	Flags   []string // bake's flags that change no result
	Threads int
	Timeout time.Duration // 0 means none
	Memory  int64         // resident bytes; 0 means no limit
}

// limits describes what may have made a case fail, other than the case itself.
func (r Runner) limits() string { return fmt.Sprint(r.Timeout, " ", r.Memory) }

// job is a case that is ready to bake.
type job struct {
	Case       string
	Key        string // changes with anything that the result depends on
	Args       []string
	Checkpoint string
}

// check finds the mistakes that would cost every row, and returns the scene.
func (p *Plan) check() (*scene.Scene, error) {
	for _, path := range append(slices.Clone(p.Outputs), p.Report, p.Checkpoint) {
		if path != "" && p.Cases.Len() > 1 && !strings.Contains(path, placeholder) {
			return nil, fmt.Errorf("%s: every case would write this; put %s in its name", path, placeholder)
		}
	}
	s, err := p.open()
	if err != nil {
		s, _ = p.open(p.Cases.assignments(0)...) // the cases may supply what the scene lacks
	}
	if s == nil {
		return nil, err
	}
	for column, key := range p.Cases.columns() {
		if err := p.checkKey(key, column < len(p.Cases.sheet.columns)); err != nil {
			return nil, err
		}
	}
	return s, p.guardInputs(s)
}

func (p *Plan) open(assignments ...string) (*scene.Scene, error) {
	options := p.Scene
	options.Set = slices.Concat(options.Set, assignments)
	return scene.Open(p.Input, options)
}

// checkKey tries a value that no key takes, and sees whether the complaint is about the key.
func (p *Plan) checkKey(key string, inSheet bool) error {
	if isNote(key) {
		return nil
	}
	probe := key + "=[[[[]]]]"
	_, err := p.open(probe)
	for _, complaint := range []string{"unknown key ", "nothing there is called "} {
		_, rest, found := strings.Cut(fmt.Sprint(err), complaint)
		switch {
		case found && inSheet:
			return fmt.Errorf("%s: the column %s: %s%s", p.Cases.sheet.path, key, complaint, rest)
		case found:
			return fmt.Errorf("--vary %s: %s%s", key, complaint, rest)
		}
	}
	return nil
}

func (p *Plan) guardInputs(s *scene.Scene) error {
	inputs := *s
	inputs.Files = append(slices.Clone(s.Files), p.Cases.sheet.path)
	return bake.GuardInputs(&inputs, p.Table)
}

// fingerprint covers what all the cases share.
func (p *Plan) fingerprint(s *scene.Scene) string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q\n", p.Version)
	for _, path := range s.Files {
		if file, err := os.Open(path); err == nil { // a texture may be missing
			_, _ = io.Copy(sum, file) // a file that cannot be read fails its cases
			_ = file.Close()
		}
	}
	return string(sum.Sum(nil))
}

func (s *Sweep) job(i int) job {
	p, name := s.plan, s.plan.Cases.name(i)
	args := slices.Clone(p.Flags)
	for _, output := range p.Outputs {
		args = append(args, "--output="+pathOf(output, name))
	}
	if p.Report != "" {
		args = append(args, "--report="+pathOf(p.Report, name))
	}
	sum := sha256.New()
	for _, assignment := range slices.Concat(p.Scene.Set, p.Cases.assignments(i)) {
		args = append(args, "--set="+assignment)
		// A value may name a file, such as a pattern, that the scene alone does not.
		_, value, _ := strings.Cut(assignment, "=")
		value = strings.Trim(value, `"' `)
		for _, path := range []string{value, filepath.Join(filepath.Dir(p.Input), value)} {
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				fmt.Fprintln(sum, info.Size(), info.ModTime().Unix())
			}
		}
	}
	args = append(args, "--", p.Input)
	fmt.Fprintf(sum, "%q %q %q", s.fingerprint, name, args)
	key := hex.EncodeToString(sum.Sum(nil)[:12])
	return job{name, key, args, cmp.Or(pathOf(p.Checkpoint, name), filepath.Join(s.folder, key+".checkpoint"))}
}

func pathOf(pattern, name string) string {
	return strings.ReplaceAll(pattern, placeholder, fileName(name))
}

// hasOutputs reports whether a case's files are still there. Where bake itself makes up
// names, from frames or bodies, it looks for their folder.
func (p *Plan) hasOutputs(name string) bool {
	for _, pattern := range append(slices.Clone(p.Outputs), p.Report) {
		path := pathOf(pattern, name)
		if expanded := strings.IndexAny(path, "%{"); expanded >= 0 {
			path = filepath.Dir(path[:expanded+1])
		}
		if _, err := os.Stat(path); err != nil && pattern != "" {
			return false
		}
	}
	return true
}
