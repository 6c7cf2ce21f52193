package sprite

import "cogarena/games/tandem/replay/cursor"

// The types of message from a client.
const (
	typeChat = iota + 0x81
	typePointer
	typeButton
	typeKeys
	typeReady
	typeDebug
	typeNoPixels
)

// Ready is the websocket message by which a client asks for the next frame.
func Ready() []byte { return []byte{typeReady} }

// IsReady reports whether a websocket message is exactly Ready.
func IsReady(message []byte) bool { return len(message) == 1 && message[0] == typeReady }

// Chat is the websocket message that carries text, which must be under 64 KiB.
func Chat(text []byte) []byte {
	return append(le.AppendUint16([]byte{typeChat}, uint16(len(text))), text...)
}

// LeadingChat returns the text of the whole chat with which a websocket message starts, if it does.
func LeadingChat(message []byte) (text []byte, ok bool) {
	c := cursor.Cursor{Rest: message}
	kind, text := c.U8(), c.Sized()
	return text, kind == typeChat && !c.Short
}

// Chats returns the text of every chat in a client's websocket message. It
// stops at a message that is unknown or cut short.
func Chats(message []byte) (texts [][]byte) {
	for c := (cursor.Cursor{Rest: message}); len(c.Rest) > 0; {
		switch c.U8() {
		case typeChat:
			if text := c.Sized(); !c.Short {
				texts = append(texts, text)
			}
		case typePointer:
			c.Bytes(4)
			// A layer follows, unless that byte could be the next message's type.
			if len(c.Rest) > 0 && (c.Rest[0] < typeChat || c.Rest[0] > typeDebug) {
				c.U8()
			}
		case typeButton:
			c.Bytes(2)
		case typeKeys:
			c.U8()
		case typeDebug:
			c.Bytes(c.U32())
		case typeReady, typeNoPixels:
		default:
			return texts
		}
	}
	return texts
}
