package ui

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

func (a *app) showSettings() {
	name := menu.NewField(a.Settings.Name, text.NameBytes)
	name.Placeholder = a.playerName()
	themes, tried := theme.Names(a.ThemeDir), a.theme.Name
	later := pick(a.visit == nil, "", " A change counts from your next game.")
	page := a.newSheet("Settings", func() []menu.Row {
		s, colours := a.Settings, a.theme.ColourNames()
		colour := "any"
		if s.Colour > 0 {
			colour = colours[(s.Colour-1)%len(colours)]
		}
		return []menu.Row{
			menu.Gap(),
			{Label: "Name", Field: name, Help: "What others see." + later},
			stepper("Colour", colour, "Yours, unless someone in the room has it."+later, s.Colour, 0, len(colours), func(n int) {
				a.set(func(s *prefs.Settings) { s.Colour = n })
			}),
			{Label: "Theme", Value: tried, Help: pick(a.ThemeDir == "", "", "Your own themes go in "+a.ThemeDir), Adjust: func(by int) {
				tried = cycle(themes, tried, by)
				a.chooseTheme(tried)
			}},
			toggle("Bell", "Ring when someone comes, a match starts or you die.", s.Bell, func(on bool) {
				a.set(func(s *prefs.Settings) { s.Bell = on })
				a.ring()
			}),
			toggle("Less motion", "Nothing moves but the snakes.", s.ReducedMotion, func(on bool) {
				a.set(func(s *prefs.Settings) { s.ReducedMotion = on })
			}),
			toggle("Mouse", "Turn it off to select text in the terminal.", !s.NoMouse, func(on bool) {
				a.set(func(s *prefs.Settings) { s.NoMouse = !on })
				a.due.modes = true
			}),
			menu.Gap(),
			{Label: "Change keys", Choose: a.showKeys},
			a.option("Done", nil),
		}
	})
	page.side = func(area menu.Area) { a.drawSample(area, name.Text()) }
	page.closed = func() {
		if typed := text.Name(name.Text()); typed != a.Settings.Name {
			a.set(func(s *prefs.Settings) { s.Name = typed })
		}
	}
	a.push(page)
}

func (a *app) chooseTheme(name string) {
	if err := a.useTheme(name); err != nil {
		a.warn(err.Error())
		return
	}
	a.set(func(s *prefs.Settings) { s.Theme = name })
}

var sampleSnake = [...]string{
	"ooooo   oooo@  *",
	"    o   o       ",
	"    ooooo       ",
}

// drawSample shows the player's snake in their colour and theme.
func (a *app) drawSample(area menu.Area, name string) {
	t, colour := a.theme, uint8(max(0, a.Settings.Colour-1))
	box := area.Part(0, 1, 2*len(sampleSnake[0])+6, len(sampleSnake)+6).Frame("")
	box.Centre(1, t.Snake(colour).Bold(true), pick(name == "", a.playerName(), name))
	colours := map[rune]theme.RGB{'o': t.SnakeRGB(colour), '@': t.Palette.Mine, '*': t.Palette.Food}
	for y, row := range sampleSnake {
		for x, mark := range row {
			if mark != ' ' {
				block(box.Part(2+2*x, 3+y, 2, 1), colours[mark], string(mark))
			}
		}
	}
}

// showKeys is the key table, to be changed.
func (a *app) showKeys() {
	page := a.newSheet("Change keys", func() (rows []menu.Row) {
		for _, e := range keys.Table() {
			about := pick(e.Scope == keys.Replay, "in a replay, ", "") + aboutAction(e)
			rows = append(rows, menu.Row{
				ID: string(e.Action), Label: sentence(about), Value: a.allKeys(e.Action),
				Help: "Enter adds a key, and Delete takes them all away.", Choose: func() { a.captureKey(e) },
			})
		}
		return append(rows, menu.Gap(), menu.Row{Label: "Put every key back as it was", Choose: func() {
			a.set(func(s *prefs.Settings) { s.Keys = nil })
			a.tell("The keys are the defaults again.")
		}})
	})
	page.onKey = func(ev *tcell.EventKey) bool {
		action := keys.Action(page.list.Selected().ID)
		clears := action != "" && (ev.Key() == tcell.KeyDelete || ev.Key() == tcell.KeyBackspace)
		if clears {
			a.bind(action)
		}
		return clears
	}
	a.push(page)
}

func (a *app) captureKey(e keys.Entry) {
	box := a.dialog("Add a key", fmt.Sprintf("Press the key for %q.", aboutAction(e)))
	box.hints = []menu.Hint{{Key: "Esc", Does: "back", Click: func() { a.dismiss(box) }}}
	box.onKey = func(ev *tcell.EventKey) bool {
		key := keys.Of(ev)
		if key == "" {
			return false
		}
		a.dismiss(box)
		list := []keys.Key{key}
		for _, old := range a.Settings.Keys.Keys(e.Action) {
			if old != key && len(list) < keys.MaxKeys {
				list = append(list, old)
			}
		}
		a.bind(e.Action, list...)
		return true
	}
}

func (a *app) bind(action keys.Action, list ...keys.Key) {
	bound, robbed, err := a.Settings.Keys.With(action, list...)
	if err != nil {
		a.warn(err.Error())
		return
	}
	a.set(func(s *prefs.Settings) { s.Keys = bound })
	var losers []string
	for _, e := range robbed {
		losers = append(losers, fmt.Sprintf("%q", aboutAction(e)))
	}
	if losers != nil {
		a.warn(fmt.Sprintf("%s is no longer the key for %s.", list[0], strings.Join(losers, " or ")))
	}
}
