package ui_test

import (
	"errors"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/lobby"
)

// textScreens say how to put two texts from other people on a screen, side by side where it has room.
var textScreens = map[string]func(r *rig, a, b string){
	"lan": func(r *rig, a, b string) {
		r.finds(lan.Game{Name: a, Mode: b, Address: "1"}, lan.Game{Name: b, Mode: a, Address: "2"})
		r.options.Start.LAN = true
		r.start()
	},
	"rooms": func(r *rig, a, b string) {
		r.server.view.Server.Name, r.server.view.Server.Greeting = a, b
		r.listRooms()
		r.view(func(v *player.View) { v.Rooms = []lobby.Summary{{Name: a, Map: b}, {Name: b, Map: a}} })
	},
	"leaderboard": func(r *rig, a, b string) {
		r.listRooms()
		r.press("Down", "Down", "Enter")
		r.view(func(v *player.View) { v.Scores = []player.Score{{Name: a}, {Name: b, You: true}} })
	},
	"room": func(r *rig, a, b string) { r.enter(named(a, b), says(2, a, b), says(3, b, a)) },
	"player": func(r *rig, a, b string) {
		r.enter(named(a, b))
		r.press("End", "Up", "Enter")
	},
	"rules": func(r *rig, a, b string) {
		r.enter(func(room *player.Room) { room.Settings.Map = a + b })
		r.press("Down", "Enter")
	},
	"results": func(r *rig, a, b string) {
		r.playOnline()
		r.room(named(a, b))
		r.endMatch(3)
	},
	"error": func(r *rig, a, b string) {
		r.dialErrors = []error{errors.New("0 " + a + b)}
		r.listRooms()
	},
	"field": func(r *rig, a, b string) {
		r.options.Settings.Name = a + b
		r.start()
		r.press("Up", "Up", "Enter")
	},
	"placeholder": func(r *rig, a, b string) {
		r.options.Name = a + b
		r.start()
		r.press("Up", "Up", "Enter")
	},
}

func named(a, b string) func(*player.Room) {
	return func(room *player.Room) { room.Name, room.Occupants[2].Name, room.Occupants[3].Name = a, a, b }
}

// styles says of each style on the screen whether any text has it. It fails on a character that a terminal would obey.
func (r *rig) styles() map[tcell.Style]bool {
	styles := map[tcell.Style]bool{}
	width, height := r.screen.Size()
	for i := 0; i < width*height; {
		text, style, columns := r.screen.Get(i%width, i/width)
		i += columns
		obeyed := strings.ContainsFunc(text, func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control) })
		require.Falsef(r.t, obeyed, "%q is on the screen", text)
		styles[style] = styles[style] || text != " "
	}
	return styles
}

// Whatever a player's text holds, it brings no style or link to a screen that plain text would
// not, and breaks none of our own tags. Short ASCII text is shown as it is.
func FuzzPlayersTextStaysText(f *testing.F) {
	for _, seed := range [][2]string{
		{"[red]", "[::r]x"}, {"[:::http://x]", "y"}, {"[re", "d]"}, {"[red[]", "[[]]"}, {`["a"]`, "["},
		{"\x1b[2J", "\u202ea\n"}, {"\u0903日本語", "a\u0d4e"}, {"\ufdd0red]", "\xff"},
	} {
		f.Add(seed[0], seed[1])
	}
	plainStyles := map[string]map[tcell.Style]bool{}
	f.Fuzz(func(t *testing.T, a, b string) {
		for name, reach := range textScreens {
			look := func(a, b string) (styles map[tcell.Style]bool, text string) {
				story(t, func(r *rig) {
					r.options.Settings.ReducedMotion = true
					reach(r, a, b)
					r.wait(time.Second)
					styles, text = r.styles(), r.text()
				})
				return styles, text
			}
			if plainStyles[name] == nil {
				plainStyles[name], _ = look("aaa", "bbb")
			}
			styles, text := look(a, b)
			for style, hasText := range styles {
				_, usual := plainStyles[name][style]
				require.Truef(t, usual || !hasText, "%s has the style %v in\n%s", name, style, text)
			}
			if !strings.Contains(a+b, ":") {
				require.NotContains(t, text, "::", name)
			}
			if len(a+b) <= 16 && !strings.ContainsFunc(a+b, func(c rune) bool { return c <= ' ' || c > '~' }) {
				require.Contains(t, text, a, name)
				require.Contains(t, text, b, name)
			}
		}
	})
}
