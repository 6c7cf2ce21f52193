package protocol

// Documented is implemented by a Protocol that brings its own pages for the platform.
type Documented interface {
	Manual() Manual
}

// Manual is what the platform shows to a game's entrants. A page that is left empty is generated.
type Manual struct {
	// Readme explains the game, and Protocol the frames of its players. Both are in Markdown.
	Readme, Protocol string
	// Example is the Python source of a player to begin from, and ExampleName its file's name. It may be left out.
	ExampleName, Example string
}
