package ui

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

func aboutAction(e keys.Entry) string {
	if e.Emote > 0 {
		return "say " + board.EmoteName(e.Emote-1)
	}
	return e.About
}

func (a *app) allKeys(action keys.Action) string {
	var names []string
	for _, key := range a.Settings.Keys.Keys(action) {
		names = append(names, key.String())
	}
	return pick(names == nil, "none", strings.Join(names, " "))
}

// steeringKeys names a player's nth set of four keys, or is empty if there is none.
// Player 0 is someone alone at the keyboard.
func (a *app) steeringKeys(player, n int) string {
	var names []string
	for _, dir := range keys.Dirs() {
		bound := a.Settings.Keys.Keys(keys.Steer(player, dir))
		if n >= len(bound) {
			return ""
		}
		names = append(names, bound[n].String())
	}
	switch joined := strings.Join(names, ""); {
	case joined == "UpLeftDownRight":
		return "Arrows"
	case joined == "KHJL":
		return "HJKL"
	case len([]rune(joined)) == len(names):
		return joined
	}
	return strings.Join(names, "/")
}

func (a *app) emoteKeys() string {
	return a.Settings.Keys.Hint(keys.Emote(1)) + "-" + a.Settings.Keys.Hint(keys.Emote(keys.Emotes))
}

// steeringHelp says who steers with what.
func (a *app) steeringHelp(players int) string {
	if players < 2 {
		return fmt.Sprintf("Up to %d can share this keyboard.", lobby.MaxParty)
	}
	var parts []string
	for player := 1; player <= players; player++ {
		parts = append(parts, fmt.Sprintf("Player %d: %s", player, a.steeringKeys(player, 0)))
	}
	return strings.Join(parts, "   ")
}

// A helpLine is keys and what they do, or with no keys a heading.
type helpLine struct{ keys, does string }

// helpLines returns the key table in two halves, as the player has it.
func (a *app) helpLines() (first, second []helpLine) {
	in := func(scope, except keys.Scope) (lines []helpLine) {
		for _, e := range keys.Table() {
			if e.Scope&scope != 0 && e.Scope&except == 0 && e.Dir == 0 && e.Emote == 0 {
				lines = append(lines, helpLine{a.allKeys(e.Action), e.About})
			}
		}
		return lines
	}
	steering := strings.TrimSpace(a.steeringKeys(0, 0) + " " + a.steeringKeys(0, 1) + " " + a.steeringKeys(0, 2))
	first = append([]helpLine{{"", "In a match"}, {cmp.Or(steering, "none"), "steer"}}, in(keys.Match, 0)...)
	first = append(first, helpLine{a.emoteKeys(), "emotes, as below"}, helpLine{}, helpLine{"", "Sharing a keyboard"})
	for player := 1; player <= lobby.MaxParty; player++ {
		first = append(first, helpLine{cmp.Or(a.steeringKeys(player, 0), "none"), fmt.Sprint("player ", player)})
	}
	second = append([]helpLine{{"", "In a room"}}, in(keys.Room, keys.Match)...)
	second = append(append(second, helpLine{}, helpLine{"", "In a replay"}), in(keys.Replay, keys.Match)...)
	second = append(second, helpLine{}, helpLine{"", "Anywhere"}, helpLine{"Ctrl-C", "quit"}, helpLine{"Ctrl-L", "draw again"})
	if a.Suspend != nil {
		second = append(second, helpLine{"Ctrl-Z", "suspend"})
	}
	return first, second
}

// help is the page behind "?".
type help struct {
	sheet
	twoColumns bool
}

func (a *app) showHelp() {
	if _, open := a.top().(*help); open {
		a.pop()
		return
	}
	a.showHelpPage()
}

func (a *app) showHelpPage() *help {
	h := &help{}
	h.sheet = *a.newSheet("Keys", h.rows)
	h.note = func() (emotes string) {
		for n := uint8(1); n <= keys.Emotes; n++ {
			emotes += a.Settings.Keys.Hint(keys.Emote(n)) + " " + board.EmoteName(n-1) + "   "
		}
		return emotes
	}
	a.push(h)
	return h
}

func (h *help) rows() (rows []menu.Row) {
	t := h.app.theme
	cells := func(lines []helpLine, i, width int) []menu.Cell {
		var line helpLine
		if i < len(lines) {
			line = lines[i]
		}
		if line.keys == "" {
			return []menu.Cell{{Text: line.does, Style: t.Accent, Width: width + 20}}
		}
		return []menu.Cell{{Text: line.keys, Style: t.Text.Bold(true), Width: width}, {Text: line.does, Style: t.Dim, Width: 19}}
	}
	first, second := h.app.helpLines()
	if !h.twoColumns {
		first, second = append(append(first, helpLine{}), second...), nil
	}
	for i := range max(len(first), len(second)) {
		rows = append(rows, menu.Row{Cells: append(cells(first, i, 17), cells(second, i, 10)...), Skip: h.twoColumns})
	}
	return rows
}

func (h *help) draw(whole menu.Area, now time.Time) time.Time {
	h.twoColumns = whole.W >= wide+2 && whole.H >= 24
	return h.sheet.draw(whole, now)
}

func (h *help) key(ev *tcell.EventKey) {
	if h.onKey != nil && h.onKey(ev) {
		return
	}
	if ev.Key() == tcell.KeyEnter || h.app.listKey(h.list, ev) {
		h.app.dismiss(h)
	}
}
