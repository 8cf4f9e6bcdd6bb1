package widget

// A ClipWatcher is a screen that is told of each text that did not fit its place. A test's
// screen is one, since a picture does not show what is missing from it.
type ClipWatcher interface{ Clipped(text string) }

// Clipped reports a text that was drawn only in part, or not at all.
func (a Area) Clipped(text string) {
	if watcher, watched := a.Canvas.Screen.(ClipWatcher); watched {
		watcher.Clipped(text)
	}
}
