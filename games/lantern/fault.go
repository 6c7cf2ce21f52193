package lantern

// Faulted reports whether a fault ended the match, which makes it a draw.
func (w *Walker) Faulted() bool {
	return w.episode.endRule == simFault || w.episode.endRule == hostError
}
