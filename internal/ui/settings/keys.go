package settings

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/ui/help"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// showKeys opens the page that changes the key bindings.
func showKeys(a *shell.App) {
	page := a.ShowList("Change keys", func() (rows []widget.Row) {
		for _, e := range keymap.Table() {
			about := widget.If(e.Scope == keymap.Replay, "in a replay, ", "") + help.About(e)
			rows = append(rows, widget.Row{
				ID: string(e.Action), Label: widget.Sentence(about), Value: help.BoundKeys(a, e.Action),
				Help: "Enter adds a key, and Delete takes them all away.", Choose: func() { captureKey(a, e) },
			})
		}
		return append(rows, widget.Gap(), widget.Row{Label: "Put every key back as it was", Choose: func() {
			a.ChangeSettings(func(s *prefs.Settings) { s.Keys = nil })
			a.Notify("The keys are the defaults again.")
		}})
	})
	page.OnKey = func(ev *tcell.EventKey) bool {
		action := keymap.Action(page.List.Selected().ID)
		clears := action != "" && (ev.Key() == tcell.KeyDelete || ev.Key() == tcell.KeyBackspace)
		if clears {
			bind(a, action)
		}
		return clears
	}
}

func captureKey(a *shell.App, e keymap.Entry) {
	dialog := a.ShowDialog("Add a key", fmt.Sprintf("Press the key for %q.", help.About(e)))
	dialog.OnKey = func(ev *tcell.EventKey) bool {
		key := keys.Of(ev)
		if key == "" {
			return false
		}
		a.Pop()
		list := []keymap.Key{key}
		for _, old := range a.Settings.Keys.Keys(e.Action) {
			if old != key && len(list) < keymap.MaxKeys {
				list = append(list, old)
			}
		}
		bind(a, e.Action, list...)
		return true
	}
}

func bind(a *shell.App, action keymap.Action, list ...keymap.Key) {
	bound, displaced, err := a.Settings.Keys.With(action, list...)
	if err != nil {
		a.Warn(err.Error())
		return
	}
	a.ChangeSettings(func(s *prefs.Settings) { s.Keys = bound })
	var names []string
	for _, e := range displaced {
		names = append(names, fmt.Sprintf("%q", help.About(e)))
	}
	if names != nil {
		a.Warn(fmt.Sprintf("%s is no longer the key for %s.", list[0], strings.Join(names, " or ")))
	}
}
