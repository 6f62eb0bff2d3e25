package sweep

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func casesOf(t *testing.T, content string, vary ...string) (*Cases, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "c.csv")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return NewCases(path, vary)
}

func describe(c *Cases) string {
	var all []string
	for i := range c.Len() {
		all = append(all, c.name(i)+":"+strings.Join(c.assignments(i), "&"))
	}
	return strings.Join(all, " ")
}

func TestCasesFilesAsSpreadsheetsSaveThem(t *testing.T) {
	const want = "é:world.drag=0.5&world.seed=1500&world.wind=[1, 0, 0]&cloth.a.tethers=true b:world.drag=-2.25&cloth.a.tethers=false"
	const plain = "case,world.drag,world.seed,world.wind,cloth.a.tethers\né,0.5,1500,\"[1, 0, 0]\",true\nb,-2.25,,,false\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		"case\tworld.drag\tworld.seed\tworld.wind\tcloth.a.tethers\r\né\t50%\t1.50E+03\t[1, 0, 0]\tTRUE\r\nb\t\u22122.25\t\t\tFALSE\r\n")
	for name, content := range map[string]string{
		"plain":        plain,
		"mark":         "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"old Mac":      strings.ReplaceAll(plain, "\n", "\r"),
		"Windows-1252": strings.ReplaceAll(plain, "é", "\xe9"),
		"UTF-16":       wide,
		"thousands":    strings.Replace(plain, "1500", `"1,500"`, 1),
		"German":       "sep=;\ncase;world.drag;world.seed;world.wind;cloth.a.tethers\né;0,5;1.500;[1, 0, 0];TRUE\nb;-2,25;;;FALSE",
		"untidy": "Trial 3, \"wind\",,,\n,,,,\n,Case , world.drag,world.seed,world.wind,cloth.a.tethers,# why,,\n" +
			",é, .5 ,1 500, \"[1, 0, 0]\",True,\"two\nlines\",,\n\n,,,,\n,b,-2.250,,,false\n,,,,\n",
	} {
		if c, err := casesOf(t, content); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(c); got != want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestBadCasesFiles(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "c.csv: no line names the columns",
		"PK\x03\x04\x00\x00":                  "save the sheet as CSV",
		"world.drag\n":                        "no cases",
		"title\nworld.drag,notes\n1,x":        `c.csv:2: the column "notes"`,
		"world.drag,world.drag\n1,2":          "c.csv:1: two columns",
		"world.drag\n1\n0,5\n":                `c.csv:3: "5" is in a column with no name`,
		"world.drag\n\"1,500\"\n":             `c.csv:2: world.drag: "1,500" could be 1500 or 1.5`,
		"world.drag;world.fps\n1.500;60\n":    `"1.500" could be 1.5 or 1500`,
		"world.drag\n1\n\"2\n3\n":             "c.csv:3: extraneous or missing",
		"case,world.drag\na/b,1\n\nA_b,2\n":   `c.csv:4: the case "A_b" would have the same files as "a/b", on line 2`,
		"case,world.drag\nfirst,1\n,2\nx,3\n": "c.csv:3: the case has no name",
	} {
		if _, err := casesOf(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestEveryCombinationHasANameThatFindsIt(t *testing.T) {
	c, err := casesOf(t, "case,a.x\np-1,1\nq,2\n", `a.y=[1,2], {k="],"}`, `a.z=bob's,'c,d'`)
	if err != nil {
		t.Fatal(err)
	}
	if want := `p-1-0:a.x=1&a.y=[1,2]&a.z=bob's p-1-1:a.x=1&a.y=[1,2]&a.z='c,d' p-1-2:a.x=1&a.y={k="],"}&a.z=bob's`; c.Len() != 8 || !strings.HasPrefix(describe(c), want) {
		t.Errorf("%d cases: %s", c.Len(), describe(c))
	}
	for i := range c.Len() {
		if found, ok := c.find(c.name(i)); !ok || found != i {
			t.Errorf("%s is found at %d", c.name(i), found)
		}
	}
	for _, absent := range []string{"", "q", "q-4", "q--1", "r-0", "3"} {
		if _, ok := c.find(absent); ok {
			t.Errorf("%q is found", absent)
		}
	}
	for _, bad := range []string{"a.x", "=1", "a.x=1,,2", "a.x=[1,2", `a.x="1`} {
		if _, err := NewCases("", []string{bad}); err == nil {
			t.Errorf("--vary %s is accepted", bad)
		}
	}
}

func TestJournalSurvivesACutAtAnyByte(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	add := func(name string) {
		j, err := openJournal(path)
		if err == nil {
			_, err = j.add(&result{Case: name})
		}
		if err := errors.Join(err, j.file.Close()); err != nil {
			t.Fatal(err)
		}
	}
	add("a")
	whole, _ := os.ReadFile(path)
	for cut := range len(whole) - 1 {
		if err := os.WriteFile(path, slices.Concat(whole, whole[:cut]), 0o666); err != nil {
			t.Fatal(err)
		}
		add("b")
		names := ""
		if _, err := scanJournal(path, 0, func(r *result) error { names += r.Case; return nil }); err != nil || names != "ab" {
			t.Fatalf("cut at %d: %q, %v", cut, names, err)
		}
	}
}
