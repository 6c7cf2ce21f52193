package files

import "testing"

func TestDecodeReadsFilesAsPeopleSaveThem(t *testing.T) {
	for _, saved := range []string{
		"é\nb", "é\r\nb", "é\rb", "\xef\xbb\xbfé\r\nb",
		"\xff\xfe\xe9\x00\r\x00\n\x00b\x00", "\xfe\xff\x00\xe9\x00\n\x00b",
	} {
		if text, err := DecodeText([]byte(saved)); err != nil || text != "é\nb" {
			t.Errorf("%q gives %q, %v", saved, text, err)
		}
	}
	for _, saved := range []string{"caf\xe9", "a\x00b\x00"} {
		if text, err := DecodeText([]byte(saved)); err == nil {
			t.Errorf("%q was read as %q", saved, text)
		}
	}
}
