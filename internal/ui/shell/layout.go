package shell

import "github.com/snakewire/snakewire/internal/ui/widget"

const (
	// Pages grow no larger than this, so that they stay easy to read on a large screen.
	maxPageWidth, maxPageHeight = 120, 36
	// TwoColumnWidth is the least width of a body with two columns.
	TwoColumnWidth = 70
	// ListWidth is the usual width of a list that has something beside it.
	ListWidth = 36
	// FooterRows are two of help or toast, and one of hints.
	FooterRows = 3
)

// DrawHeader draws a page's heading, and returns the areas for its body and its footer.
func DrawHeader(whole widget.Area, title, status string) (body, footer widget.Area) {
	t, area := whole.Theme, whole.Middle(min(whole.W-2, maxPageWidth), maxPageHeight)
	x := area.Print(1, 0, t.Dim, "snakewire  ")
	x = area.Print(x, 0, t.Accent, title)
	area.Part(0, 0, area.W-1, 1).Print(max(x+2, area.W-1-area.Width(status)), 0, t.Dim, status)
	area.Rule(1, "")
	top := widget.If(area.H > 24, 3, 2)
	return area.Part(0, top, area.W, area.H-top-FooterRows), area.Below(area.H - FooterRows)
}

// DrawFooter shows the toast, or else some help, above the hints.
func (a *App) DrawFooter(footer widget.Area, help string, hints ...widget.Hint) {
	style := a.Theme.Dim
	if a.toast.showing() {
		help, style = a.toast.text, widget.If(a.toast.warning, a.Theme.Warning, a.Theme.Good)
	}
	lines := footer.Wrap(help)
	if len(lines) >= FooterRows {
		footer.Clipped(help)
		lines = lines[:FooterRows-1]
	}
	for i, line := range lines {
		footer.Centre(FooterRows-1-len(lines)+i, style, line)
	}
	footer.Hints(FooterRows-1, hints...)
}

// Split divides a body into two columns. On a narrow screen the second has no width.
func Split(body widget.Area, leftWidth int) (left, right widget.Area) {
	if body.W < TwoColumnWidth {
		return body, body.Part(0, 0, 0, 0)
	}
	return body.Part(0, 0, leftWidth, body.H), body.Part(leftWidth+2, 0, body.W, body.H)
}
