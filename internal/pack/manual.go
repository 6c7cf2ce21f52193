package pack

import (
	"errors"
	"regexp"

	"cogarena/internal/textfile"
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
	} `json:"docs"`
}

type document struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

// manual takes a game's pages from docs/. Their links to other files would be dead on the platform, and become plain text.
func (c Clone) manual(game string) (m manual, err error) {
	page := func(name string) document {
		text, readErr := textfile.Read(c.path("docs/" + name + ".md"))
		err = errors.Join(err, readErr)
		return document{Type: "text", Value: localLink.ReplaceAllString(text, "$1")}
	}
	m.Docs.Readme = page(game)
	m.Protocols.Player = page(game + "-protocol")
	m.Protocols.Global = page("protocol")
	return m, err
}
