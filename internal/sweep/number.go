package sweep

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// notation is a way to write numbers.
type notation struct {
	form  *regexp.Regexp
	plain *strings.Replacer
}

func newNotation(decimal, thousands string) notation {
	whole := `(\d+|[1-9]\d{0,2}([ '` + thousands + `]\d{3})+)`
	return notation{
		form:  regexp.MustCompile(`^[-+]?(` + whole + `([` + decimal + `]\d*)?|[` + decimal + `]\d+)([eE][-+]?\d+)?%?$`),
		plain: strings.NewReplacer(" ", "", "'", "", "%", "", thousands, "", decimal, "."),
	}
}

// read returns a number as TOML writes it, or nothing if the text is not one in this notation.
func (n notation) read(written string) string {
	if !n.form.MatchString(written) {
		return ""
	}
	digits := n.plain.Replace(written)
	if whole, err := strconv.ParseInt(digits, 10, 64); err == nil && !strings.HasSuffix(written, "%") {
		return strconv.FormatInt(whole, 10) // a seed may have more digits than a float
	}
	mantissa, exponent, _ := strings.Cut(strings.ToLower(digits), "e")
	power, _ := strconv.Atoi(exponent) // 0 if there is none
	if strings.HasSuffix(written, "%") {
		power -= 2 // dividing would round twice
	}
	number, err := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(power), 64)
	if err != nil {
		return ""
	}
	return strconv.FormatFloat(number, 'g', -1, 64)
}

// readNumbers turns a spreadsheet's numbers and truth values into TOML's. Where 1,500 or 1.500 could
// mean two things, the file's other numbers decide, and failing them its separator.
func (s *sheet) readNumbers(separator rune) error {
	point, comma := newNotation(".", ","), newNotation(",", ".")
	typography := strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2019", "'", " %", "%")
	var usesPoint, usesComma bool
	for _, row := range s.rows {
		for _, cell := range row.cells {
			written := typography.Replace(cell.setting)
			withPoint, withComma := point.read(written) != "", comma.read(written) != ""
			usesPoint, usesComma = usesPoint || withPoint && !withComma, usesComma || withComma && !withPoint
		}
	}
	for _, row := range s.rows {
		for i := range row.cells {
			setting := &row.cells[i].setting
			written := typography.Replace(*setting)
			withPoint, withComma := point.read(written), comma.read(written)
			switch {
			case strings.EqualFold(written, "true"), strings.EqualFold(written, "false"):
				*setting = strings.ToLower(written)
			case withPoint == "" && withComma == "":
			case withPoint == "", withComma != "" && usesComma && !usesPoint:
				*setting = withComma
			case withComma == "", withComma == withPoint, usesPoint && !usesComma, !usesComma && separator != ';' && !strings.Contains(written, ","):
				*setting = withPoint
			default:
				return fmt.Errorf("%s:%d: %s: %q could be %s or %s; write it with no thousands separator, or with other than three decimals",
					s.path, row.line, s.columns[i], *setting, withPoint, withComma)
			}
		}
	}
	return nil
}

// guard keeps a spreadsheet from running a cell of the table as a formula.
func guard(value string) string {
	if isFormula(value) {
		return "'" + value
	}
	return value
}

// unguard inverts guard.
func unguard(value string) string {
	if rest, marked := strings.CutPrefix(value, "'"); marked && isFormula(rest) && !strings.HasSuffix(rest, "'") { // or it is a TOML string
		return rest
	}
	return value
}

func isFormula(value string) bool {
	return strings.IndexAny(value, "=@") == 0 || strings.IndexAny(value, "+-") == 0 && !isNumeral(value[1:])
}

func isNumeral(value string) bool {
	mantissa, exponent, found := strings.Cut(strings.ToLower(value), "e")
	_, err := strconv.Atoi(exponent)
	return strings.Trim(mantissa, "0123456789.,% ") == "" && (!found || err == nil)
}
