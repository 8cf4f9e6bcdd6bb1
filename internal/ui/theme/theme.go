// Package theme says how things look: it reads theme files, and fits their colours and
// characters to what one screen can show. It keeps no state for the process, which may
// serve many screens.
package theme

import (
	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
)

// A Theme never changes, so goroutines may share it.
type Theme struct {
	Name string
	// Each style sets both of its colours, or neither on a screen that has none.
	Text, Dim, Accent, Good, Warning, Danger, Selected, Border tcell.Style
	// Lines are the runes of a border.
	Lines Lines
	// ASCII is set when nothing else may be drawn.
	ASCII bool
	// Patterns is set when snakes need more than colour to be told apart.
	Patterns bool
	Depth    Depth
	Palette  Palette

	snakes, teams []namedColour
}

// A Palette has the colours that a theme file names.
type Palette struct {
	Background, Panel, Floor, Chequer, Wall, Border RGB
	Text, Dim, Accent, Good, Warning, Danger        RGB
	// Mine is the player's own head.
	Mine                      RGB
	Food, Grow, Shrink, Ghost RGB
}

// Lines are the runes of a border.
type Lines struct {
	Horizontal, Vertical                       rune
	TopLeft, TopRight, BottomLeft, BottomRight rune
}

type namedColour struct {
	Name   string
	Colour RGB
}

// For returns the theme as screen can show it. The screen must have been initialised.
func (t *Theme) For(screen tcell.Screen) *Theme {
	return t.Fit(depthOf(screen.Colors()), screen.CharacterSet() == "UTF-8")
}

// Fit returns the theme for a terminal whose abilities are known some other way.
func (t *Theme) Fit(depth Depth, unicode bool) *Theme {
	fit := *t
	fit.Depth = min(t.Depth, depth)
	fit.ASCII = t.ASCII || !unicode
	fit.Patterns = t.Patterns || fit.ASCII || fit.Depth < Colours256

	p := fit.Palette
	on := func(fg RGB) tcell.Style { return fit.Style(fg, p.Background) }
	fit.Text, fit.Border = on(p.Text), on(p.Border)
	fit.Dim = on(p.Dim).Dim(fit.Depth < Colours256)
	fit.Accent, fit.Good = on(p.Accent).Bold(true), on(p.Good)
	fit.Warning, fit.Danger = on(p.Warning).Bold(true), on(p.Danger).Bold(true)
	fit.Selected = fit.Style(p.Background, p.Accent).Bold(fit.Depth >= Colours256)

	switch {
	case fit.ASCII:
		fit.Lines = Lines{'-', '|', '+', '+', '+', '+'}
	case fit.Depth < Colours256: // the Linux console has no round corners
		fit.Lines = Lines{'─', '│', '┌', '┐', '└', '┘'}
	default:
		fit.Lines = Lines{'─', '│', '╭', '╮', '╰', '╯'}
	}
	return &fit
}

// Style returns fg on bg as the screen can show them. With no colours, a background that
// stands out becomes reverse video, since a cell with only a background would not show.
func (t *Theme) Style(fg, bg RGB) tcell.Style {
	if t.Depth == NoColour {
		return tcell.StyleDefault.Reverse(t.standsOut(bg))
	}
	return tcell.StyleDefault.Foreground(t.Colour(fg)).Background(t.Colour(bg))
}

// Snake returns the style of text in a player's colour.
func (t *Theme) Snake(colour uint8) tcell.Style {
	return t.Style(t.SnakeRGB(colour), t.Palette.Background)
}

// Team returns the style of text in a team's colour.
func (t *Theme) Team(team uint8) tcell.Style { return t.Style(t.TeamRGB(team), t.Palette.Background) }

// SnakeRGB returns a player's colour. Past the end of [Theme.ColourNames] they repeat.
func (t *Theme) SnakeRGB(colour uint8) RGB { return t.snakes[int(colour)%len(t.snakes)].Colour }

// Repeats reports whether a player's colour looks like a lower one.
func (t *Theme) Repeats(colour uint8) bool { return int(colour) >= len(t.snakes) }

// ColourNames names the colours that a player can choose, from colour 0.
func (t *Theme) ColourNames() []string {
	names := make([]string, len(t.snakes))
	for i, s := range t.snakes {
		names[i] = s.Name
	}
	return names
}

// TeamRGB returns a team's colour.
func (t *Theme) TeamRGB(team uint8) RGB { return t.teams[team%game.MaxTeams].Colour }

// TeamName returns the name of a team's colour.
func (t *Theme) TeamName(team uint8) string { return t.teams[team%game.MaxTeams].Name }
