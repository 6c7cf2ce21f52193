package reply

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzPlainJSONReadsTheSameEitherWay(f *testing.F) {
	f.Add(`{"a":[-0,1E+5,0.50,1e-0,true,null],"b":{"c":"\ud800\/ ` + "```" + ` <think> “x” \\"},"a":"#"} and more`)
	f.Fuzz(func(t *testing.T, text string) {
		plain, length, err := decodeStrictly(strings.NewReader(text))
		if err != nil || text[0] != '{' || len(text) > shortReply || !utf8.ValidString(text) {
			return
		}
		loose, looseLength, err := readLooseObject(text)
		if !reflect.DeepEqual(loose, plain) || looseLength != length {
			t.Fatalf("as plain JSON it is %v, and read loosely %v, %v", plain, loose, err)
		}
	})
}
