// Package help tells the player their keys: on a page of its own, and by name in other pages' hints.
package help

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// Show opens the page of keys.
func Show(a *shell.App) *shell.ListPage {
	page := a.ShowList("Keys", func() []widget.Row { return helpRows(a) })
	page.Note = func() (emotes string) {
		for n := uint8(1); n <= keymap.Emotes; n++ {
			emotes += a.Settings.Keys.Hint(keymap.Emote(n)) + " " + picture.EmoteName(n-1) + "   "
		}
		return emotes
	}
	page.OnKey = func(ev *tcell.EventKey) bool {
		closes := ev.Key() == tcell.KeyEnter || a.Binding(keymap.Room, a.MenuKey(ev)).Action == keymap.Help
		if closes {
			a.Pop()
		}
		return closes
	}
	return page
}

// helpRows are two columns where those fit, and otherwise one that scrolls.
func helpRows(a *shell.App) (rows []widget.Row) {
	t := a.Theme
	cells := func(lines []helpLine, i, width int) []widget.Cell {
		var line helpLine
		if i < len(lines) {
			line = lines[i]
		}
		if line.keys == "" {
			return []widget.Cell{{Text: line.does, Style: t.Accent, Width: width + 20}}
		}
		return []widget.Cell{{Text: line.keys, Style: t.Text.Bold(true), Width: width}, {Text: line.does, Style: t.Dim, Width: 19}}
	}
	first, second := helpLines(a)
	width, height := a.Size()
	twoColumns := width >= shell.TwoColumnWidth+2 && height >= 24
	if !twoColumns {
		first, second = append(append(first, helpLine{}), second...), nil
	}
	for i := range max(len(first), len(second)) {
		rows = append(rows, widget.Row{Cells: append(cells(first, i, 17), cells(second, i, 10)...), Help: legend(a), Skip: twoColumns})
	}
	return rows
}

// legend explains what the board draws for a player with lag.
func legend(a *shell.App) string {
	guess, reach := "dim cells", "fainter ones"
	if a.Theme.ASCII || a.Theme.Depth < theme.Colours256 {
		guess, reach = "colons (::)", "dots (.)"
	}
	return fmt.Sprintf("With lag, %s in front of a snake show where it probably is by now, and %s its reach: where else its head may be.", guess, reach)
}

// A helpLine is keys and what they do, or with no keys a heading.
type helpLine struct{ keys, does string }

// helpLines returns the key table in two halves, as the player has it.
func helpLines(a *shell.App) (first, second []helpLine) {
	in := func(scope, except keymap.Scope) (lines []helpLine) {
		for _, e := range keymap.Table() {
			if e.Scope&scope != 0 && e.Scope&except == 0 && e.Dir == 0 && e.Emote == 0 && (!e.Boosts || e.Scope == keymap.Alone) {
				lines = append(lines, helpLine{BoundKeys(a, e.Action), e.About + widget.If(e.Boosts, ", if it is on", "")})
			}
		}
		return lines
	}
	steering := strings.TrimSpace(SteeringKeys(a, 0, 0) + " " + SteeringKeys(a, 0, 1) + " " + SteeringKeys(a, 0, 2))
	first = append([]helpLine{{"", "In a match"}, {cmp.Or(steering, "none"), "steer"}}, in(keymap.Match, 0)...)
	first = append(first, helpLine{EmoteKeys(a), "emotes, as below"}, helpLine{"", "Sharing a keyboard"})
	for player := 1; player <= lobby.MaxParty; player++ {
		keys := cmp.Or(SteeringKeys(a, player, 0), "none") + ", " + a.Settings.Keys.Hint(keymap.Boost(player))
		first = append(first, helpLine{keys, fmt.Sprintf("player %d, boost", player)})
	}
	second = append([]helpLine{{"", "In a room"}}, in(keymap.Room, keymap.Match)...)
	second = append(append(second, helpLine{}, helpLine{"", "In a replay"}), in(keymap.Replay, keymap.Match)...)
	second = append(second, helpLine{"", "Anywhere"}, helpLine{"Ctrl-C", "quit"}, helpLine{"Ctrl-L", "draw again"})
	if a.Suspend != nil {
		second = append(second, helpLine{"Ctrl-Z", "suspend"})
	}
	return first, second
}
