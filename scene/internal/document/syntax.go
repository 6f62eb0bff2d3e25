package document

import (
	"fmt"
	"regexp"
	"unicode/utf8"
)

// complain words a parser's message about an offset. The parsers quote only the
// first byte of a character, which is misleading outside ASCII.
func (s *source) complain(offset int, message string) error {
	if r, size := utf8.DecodeRune(s.text[offset:]); size > 1 {
		message = fmt.Sprintf("unexpected character %q", r)
	}
	return s.at(offset).Errorf("%s%s", message, hint(s.line(offset)))
}

// hint names the usual slips behind a syntax error on a line.
func hint(line []byte) string {
	for _, slip := range [][2]string{
		{"^```", "remove the Markdown fence"},
		{`[:,\[]\s*-?(NaN|Infinity)`, "numbers must be finite"},
		{`[“”‘’„]`, `use straight quotes (")`},
		{`[\x{a0}\x{200b}\x{202f}\x{feff}]`, "the line has a no-break or invisible space; retype it"},
		{`[−–]\d`, "use a plain minus sign (-)"},
		{`[=:]\s*[-+]?\d+,\d`, "write decimals with a point, not a comma"},
		{`"[^"]*\\[^"]*"`, `write paths with / or \\`},
		{`[\s\[,=:]-?\.\d`, "write a digit before the decimal point"},
		{`^\s*(//|/\*|;)`, "comments start with # in TOML, and JSON has none"},
		{`=\s*(True|False|TRUE|FALSE)\b`, "true and false are in lower case"},
		{`^\s*\w+\s*=\s*[A-Za-z#][\w./]*\s*$`, "put text in quotes"},
	} {
		if regexp.MustCompile(slip[0]).Match(line) {
			return " (" + slip[1] + ")"
		}
	}
	return ""
}

func tooDeep(at Origin) error {
	return at.Errorf("nested past the limit of %d levels", maxDepth)
}

func repeated(at Origin, key string, first *Node) error {
	return at.Errorf("%q is already given, on line %d", shorten(key), first.Origin.Line)
}
