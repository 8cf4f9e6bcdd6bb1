// Package settings is the page of the player's own settings, and the one that changes their keys.
package settings

import (
	"cmp"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// Show opens the settings.
func Show(a *shell.App) {
	name := widget.NewNameField().SetText(a.Settings.Name).SetPlaceholder(a.PlayerName())
	themes, themeName := theme.Names(a.ThemeDir), a.Theme.Name
	later := widget.If(a.Session == nil, "", " A change counts from your next game.")
	page := a.ShowList("Settings", func() []widget.Row {
		s, colours := a.Settings, a.Theme.ColourNames()
		colour := "any"
		if s.Colour > 0 {
			colour = colours[(s.Colour-1)%len(colours)]
		}
		return []widget.Row{
			widget.Gap(),
			{Label: "Name", Field: name, Help: "What others see." + later},
			widget.Stepper("Colour", colour, "Yours, unless someone in the room has it."+later, s.Colour, 0, len(colours), func(n int) {
				a.ChangeSettings(func(s *prefs.Settings) { s.Colour = n })
			}),
			{Label: "Theme", Value: themeName, Help: widget.If(a.ThemeDir == "", "", "Your own themes go in "+a.ThemeDir), Adjust: func(by int) {
				themeName = widget.Cycle(themes, themeName, by)
				chooseTheme(a, themeName)
			}},
			widget.Toggle("Bell", "Ring when someone comes, a match starts or you die.", s.Bell, func(on bool) {
				a.ChangeSettings(func(s *prefs.Settings) { s.Bell = on })
				a.Ring()
			}),
			widget.Toggle("Less motion", "Nothing moves but the snakes.", s.ReducedMotion, func(on bool) {
				a.ChangeSettings(func(s *prefs.Settings) { s.ReducedMotion = on })
			}),
			widget.Toggle("Mouse", "Turn it off to select text in the terminal.", !s.NoMouse, func(on bool) {
				a.ChangeSettings(func(s *prefs.Settings) { s.NoMouse = !on })
			}),
			widget.Gap(),
			{Label: "Your id", Help: "What a host needs to make you a member or a moderator.", Choose: func() { a.ShowID("") }},
			{Label: "Change keys", Choose: func() { showKeys(a) }},
			a.Button("Done", nil),
		}
	})
	page.Side = func(area widget.Area) { drawSample(a, area, name.GetText()) }
	page.OnClose = func() {
		if typed := text.Name(name.GetText()); typed != a.Settings.Name {
			a.ChangeSettings(func(s *prefs.Settings) { s.Name = typed })
		}
	}
}

func chooseTheme(a *shell.App, name string) {
	if err := a.UseTheme(name); err != nil {
		a.Warn(err.Error())
		return
	}
	a.ChangeSettings(func(s *prefs.Settings) { s.Theme = name })
}

var sampleSnake = [...]string{
	"ooooo   oooo@  *",
	"    o   o       ",
	"    ooooo       ",
}

// drawSample shows the player's snake in their colour and theme.
func drawSample(a *shell.App, area widget.Area, name string) {
	t, colour := a.Theme, uint8(max(0, a.Settings.Colour-1))
	box := area.Part(0, 1, 2*len(sampleSnake[0])+6, len(sampleSnake)+6).Box("")
	box.Centre(1, t.Snake(colour).Bold(true), cmp.Or(name, a.PlayerName()))
	colours := map[rune]theme.RGB{'o': t.SnakeRGB(colour), '@': t.Palette.Mine, '*': t.Palette.Food}
	for y, row := range sampleSnake {
		for x, mark := range row {
			if mark != ' ' {
				box.Part(2+2*x, 3+y, 2, 1).Block(colours[mark], string(mark))
			}
		}
	}
}
