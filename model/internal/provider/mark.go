package provider

import (
	"maps"
	"regexp"
	"strings"

	"cogarena/model"
)

const cacheMarkName = "mark"

// blamesMark matches a refusal of a mark, or of the list of blocks that carries it.
var blamesMark = regexp.MustCompile(`cache|\b(content|system|messages)\b`)

// CacheMark is the choice of sending fields that mark the stable prefix, in place of the plain messages.
func CacheMark(fields Fields) Choice {
	return Choice{Name: cacheMarkName, Forms: []Fields{fields, nil}, Blame: blamesMark}
}

func isCacheMark(choice Choice) bool { return choice.Name == cacheMarkName }

// MarkedTexts returns a request's two texts as both APIs take them. The one in which the stable prefix ends is a list
// of blocks, whose first has the mark's fields, and the other is a string.
func MarkedTexts(request model.Request, mark Fields) (system, user any) {
	marked := func(text string) Fields {
		block := Fields{"type": "text", "text": text}
		maps.Copy(block, mark)
		return block
	}
	stable, changing := request.User[:request.Stable], request.User[request.Stable:]
	// Anthropic refuses a block that is blank.
	if strings.TrimSpace(stable) == "" || strings.TrimSpace(changing) == "" {
		return []Fields{marked(request.System)}, request.User
	}
	return request.System, []Fields{marked(stable), {"type": "text", "text": changing}}
}
