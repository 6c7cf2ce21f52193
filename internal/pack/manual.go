package pack

import (
	"errors"
	"regexp"

	"cogarena/internal/files"
)

// localLink is a Markdown link or picture that leads to a file of the clone.
var localLink = regexp.MustCompile(`!?\[([^\]\n]*)\]\([^):#][^):]*\)`)

// manual is the part of a manifest that the platform shows to entrants.
type manual struct {
	Protocols struct {
		Player document `json:"player"`
		Global document `json:"global"`
	} `json:"protocols"`
	Docs struct {
		Readme document `json:"readme"`
		Pages  []page   `json:"pages"`
	} `json:"docs"`
}

type document struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

type page struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Content document `json:"content"`
}

// manual takes a game's pages from docs/. Their links to other files would be dead on the platform, and become plain text.
func (c Clone) manual(game string) (m manual, err error) {
	read := func(name string) string {
		text, readErr := files.ReadText(c.path(name))
		err = errors.Join(err, readErr)
		return text
	}
	doc := func(name string) document {
		return document{"text", localLink.ReplaceAllString(read("docs/"+name+".md"), "$1")}
	}
	m.Docs.Readme, m.Protocols.Player, m.Protocols.Global = doc(game), doc(game+"-protocol"), doc("protocol")
	example := "examples/" + game + "_player.py"
	m.Docs.Pages = []page{{ID: "example-player", Title: example, Content: document{"text", "```python\n" + read(example) + "```\n"}}}
	return m, err
}
