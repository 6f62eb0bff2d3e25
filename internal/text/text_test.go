package text

import "testing"

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":             "vé",
		"UTF-8, two marks":  "\ufeff\ufeffvé",
		"UTF-16LE":          "v\x00\xe9\x00",
		"UTF-16BE":          "\x00v\x00\xe9",
		"UTF-16LE, marked":  "\xff\xfev\x00\xe9\x00",
		"UTF-16BE, marked":  "\xfe\xff\x00v\x00\xe9",
		"UTF-32LE, marked":  "\xff\xfe\x00\x00v\x00\x00\x00\xe9\x00\x00\x00",
		"UTF-32BE, marked":  "\x00\x00\xfe\xff\x00\x00\x00v\x00\x00\x00\xe9",
		"Windows code page": "v\xe9",
	} {
		if got := string(Decode([]byte(data), Windows1252)); got != "vé" {
			t.Errorf("%s reads as %q", name, got)
		}
	}
}

func TestBinaryIsNotCopied(t *testing.T) {
	data := []byte("ply\n\x00\xe9\xff")
	if got := Decode(data, Raw); len(got) != len(data) || &got[0] != &data[0] {
		t.Errorf("it became %q", got)
	}
}
