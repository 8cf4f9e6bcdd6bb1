package shell

import (
	"time"

	"github.com/snakewire/snakewire/internal/ui/widget"
)

const toastDuration = 5 * time.Second

// A toast is a line that shows for a few seconds.
type toast struct {
	text    string
	at      time.Time
	warning bool
	// news is set for a line of [Options.News]. The player does not expect it, so it stays longer.
	news bool
}

func (t toast) until() time.Time { return t.at.Add(widget.If(t.news, 2*toastDuration, toastDuration)) }
func (t toast) showing() bool    { return time.Now().Before(t.until()) }

// Notify and Warn show a toast, and ClearToast takes it away.
func (a *App) Notify(text string) { a.toast = toast{text: text, at: time.Now()} }
func (a *App) Warn(text string)   { a.toast = toast{text: text, at: time.Now(), warning: true} }
func (a *App) ClearToast()        { a.toast = toast{} }

// ClearPageToast takes away a toast that was about the page before, and leaves news.
func (a *App) ClearPageToast() {
	if !a.showingNews() {
		a.ClearToast()
	}
}

// showingNews reports whether the toast is a line of [Options.News].
func (a *App) showingNews() bool { return a.toast.news && a.toast.showing() }

// nextNews is nil, and so never ready, until the last line has been shown for its full time.
func (a *App) nextNews() <-chan string { return widget.If(a.showingNews(), nil, a.News) }
