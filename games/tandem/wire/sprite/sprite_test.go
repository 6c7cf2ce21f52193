package sprite

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"image"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMessagesHaveTheProtocolsBytes(t *testing.T) {
	got := Batch{}.Define(Blank(224, "own seat Rust")).Place(Object{ID: 1022, Z: 999, Sprite: 224}).
		Place(Object{
			ID: 1, X: -2, Y: 3, Z: -1000, Layer: 4, Sprite: 5,
		}).Remove(1300).Viewport(0, 2220, 1260).Layer(0, KindMap, FlagZoomable)
	want := "01e0000100010006000000040c000000000d006f776e20736561742052757374" + "02fe0300000000e70300e000" +
		"020100feff030018fc040500" + "031405" + "0500ac08ec04" + "06000001"
	if hex.EncodeToString(got) != want {
		t.Errorf("got %x, want %s", got, want)
	}
}

func TestPicturesAndObjectsSurviveTheWire(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		picture := image.NewNRGBA(image.Rect(0, 0, rapid.IntRange(1, 300).Draw(t, "width"),
			rapid.IntRange(1, 300).Draw(t, "height")))
		pattern := rapid.SliceOfN(rapid.Byte(), 1, 99).Draw(t, "pattern")
		copy(picture.Pix, bytes.Repeat(pattern, len(picture.Pix)/len(pattern)))
		object, label := rapid.Make[Object]().Draw(t, "object"), rapid.String().Draw(t, "label")
		message := Batch{}.Layer(object.Layer, 0, 0).Define(new(Packer).Pack(7, label, picture)).Place(object)

		screen := NewScreen()
		if err := screen.Apply(message); err != nil {
			t.Fatal(err)
		}
		got, _ := screen.Sprites[7].Picture()
		if !reflect.DeepEqual(got, picture) || screen.Sprites[7].Label != label || screen.Objects[object.ID] != object {
			t.Fatal("the screen holds something else")
		}
		if err := NewScreen().Apply(message[:len(message)-rapid.IntRange(1, 11).Draw(t, "cut")]); err == nil {
			t.Fatal("a cut message was accepted")
		}
	})
}

func TestFaultyMessagesAreRefusedCheaply(t *testing.T) {
	huge := Sprite{Width: 30_000, Height: 30_000, Pixels: []byte{0x80, 0xc8, 0xce, 0xb4, 0x0d, 0, 0}}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for want, message := range map[string]Batch{
		"unknown type":     {9},
		"cut short":        {typeDefine, 0, 0, 1, 0, 1, 0, 255, 255, 255, 255},
		"not defined":      Batch{}.Place(Object{}),
		"not UTF-8":        Batch{}.Define(Blank(1, "\xff")),
		"0 by 0":           Batch{}.Define(Sprite{Pixels: []byte{0}}),
		"30000 by 30000":   Batch{}.Define(huge),
		"unpacking sprite": Batch{}.Define(Sprite{Width: 1, Height: 1, Pixels: []byte{4, 1, 9}}),
	} {
		if err := NewScreen().Apply(message); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("refusing them took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestChatsAreFoundAmongOtherInput(t *testing.T) {
	for message, want := range map[string]string{
		"\x81\x01\x00a\x85\x87\x81\x01\x00b":                        `["a" "b"]`,
		"\x82\x01\x00\x02\x00\x81\x01\x00a":                         `["a"]`,
		"\x82\x01\x00\x02\x00\x00\x83\x01\x01\x84\x10\x81\x01\x00a": `["a"]`,
		"\x86\x02\x00\x00\x00\x81\x81\x81\x01\x00a":                 `["a"]`,
		"\x81\x01\x00a\x81\x09\x00cut":                              `["a"]`,
		"\x00\x81\x01\x00a":                                         `[]`,
	} {
		if got := fmt.Sprintf("%q", Chats([]byte(message))); got != want {
			t.Errorf("%q holds %s, want %s", message, got, want)
		}
	}
}

func TestJoinCutsOnlyBetweenBatches(t *testing.T) {
	third := make(Batch, MaxMessageBytes/3)
	messages := Join(third, third, third, Batch{1}, third)
	if len(messages) != 2 || len(messages[0]) != MaxMessageBytes || len(messages[1]) != len(third)+1 {
		t.Errorf("%d messages, the first of %d bytes", len(messages), len(messages[0]))
	}
}

func FuzzMessages(f *testing.F) {
	f.Add([]byte(Batch{}.Layer(0, 0, 1).Viewport(0, 9, 9).Define(Blank(1, "x")).Place(Object{Sprite: 1}).Remove(2)))
	f.Add(append(Chat([]byte("s:12")), typePointer, 0, 0, 0, 0, typeDebug, 1, 0, 0, 0, typeClear))
	f.Fuzz(func(t *testing.T, message []byte) {
		screen := NewScreen()
		_ = screen.Apply(message)
		screen.Draw(image.NewNRGBA(image.Rect(0, 0, 8, 8)), 0)
		if text, ok := LeadingChat(message); ok && !bytes.Equal(Chats(message)[0], text) {
			t.Error("the two readers disagree on the first chat")
		}
	})
}
