package pack

import (
	"cmp"
	"regexp"

	"cogarena/docs"
	"cogarena/game/protocol"
)

// localLink is a Markdown link or picture that leads to a neighbouring file.
var localLink = regexp.MustCompile(`!?\[([^\]\n]*)\]\([^):#][^):]*\)`)

// manual is the part of a manifest that the platform shows to entrants.
type manual struct {
	Protocols struct {
		Player document `json:"player"`
		Global document `json:"global"`
	} `json:"protocols"`
	Docs struct {
		Readme document `json:"readme"`
		Pages  []page   `json:"pages,omitempty"`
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

// manualOf takes a game's own pages, and makes up for those that it lacks.
func manualOf(p protocol.Protocol) (m manual, err error) {
	var own protocol.Manual
	if documented, ok := p.(protocol.Documented); ok {
		own = documented.Manual()
	}
	if own.Readme == "" {
		own.Readme, err = generateReadme(p.Game())
	}
	m.Docs.Readme = markdown(own.Readme)
	m.Protocols.Player, m.Protocols.Global = markdown(cmp.Or(own.Protocol, docs.Server)), markdown(docs.Server)
	if own.Example != "" {
		source := document{"text", "```python\n" + own.Example + "```\n"}
		m.Docs.Pages = []page{{ID: "example-player", Title: own.ExampleName, Content: source}}
	}
	return m, err
}

// markdown turns a page's links to other files, which would be dead on the platform, into plain text.
func markdown(text string) document { return document{"text", localLink.ReplaceAllString(text, "$1")} }
