package ui_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui/termshot"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
)

var someRooms = []lobby.Summary{
	{Name: "arena", Mode: game.Arena, Map: "open", Phase: lobby.Playing, People: 3, Bots: 1, Seats: 8, Open: true},
	{Name: "friday night", Mode: game.Royale, Map: "forts", People: 2, Seats: 16, Locked: true},
}

// finds makes the LAN answer with some games.
func (r *rig) finds(games ...lan.Game) {
	r.options.Browse = func(ctx context.Context, update func([]lan.Game)) error {
		update(games)
		<-ctx.Done()
		return nil
	}
}

func (r *rig) listRooms() {
	r.options.Start.Address = "example.org"
	r.start()
	r.view(func(v *player.View) { v.Rooms = someRooms })
}

// screens says how to reach each screen, and what must be on it.
var screens = []struct {
	name  string
	reach func(r *rig)
	shows []string
}{
	{"title", func(r *rig) {
		r.finds()
		r.options.Host, r.options.Replays = r.host, func() ([]replay.Entry, error) { return nil, nil }
		r.start()
	}, []string{"Play now", "Host a game", "Quit", "Arena against 3 normal bots"}},
	{"setup", func(r *rig) { r.start(); r.press("Down", "Enter", "Down", "Down", "Down", "Right", "Right") }, []string{"Mode", "Time limit", "Your best"}},
	{"ladder", veteranOpens("Ladder"), []string{"28 of 84 stars", "First meal", "within 7 s", "Your best: 60 s"}},
	{"daily", veteranOpens("Daily challenge"), []string{"streak: 2 days", "Copy my result", "bronze"}},
	{"record", veteranOpens("Your record"), []string{"28 bronze", "Stage 28: The final", "arena on open", "61"}},
	{"stage-pause", func(r *rig) { r.keepsRecord(); r.playStage2(); r.press("p") }, []string{"Paused", "Eat 17 meals"}},
	{"stage-results", func(r *rig) { r.veteran(); r.playStage2(); r.wait(5 * time.Second) }, []string{"You hit a wall", "Try again", "Skip to stage 3"}},
	{"join", func(r *rig) {
		r.options.History.Version, r.options.History.Servers = 1, []string{"example.org", "192.0.2.7:7000"}
		r.start()
		r.press("Down", "Down", "Enter", "snake.example")
	}, []string{"snake.example", "192.0.2.7:7000"}},
	{"lan", func(r *rig) {
		r.finds(lan.Game{Name: "bob's game", Mode: "classic", Players: 3, Address: "192.0.2.7:7777", Ping: time.Millisecond})
		r.options.Start.LAN = true
		r.start()
	}, []string{"bob's game", "classic", "1 ms", "192.0.2.7:7777"}},
	{"lan-empty", func(r *rig) { r.finds(); r.options.Start.LAN = true; r.start() }, []string{"Address", "firewall", "27777"}},
	{"rooms", (*rig).listRooms, []string{"Quick play", "friday night", "2/16", "locked", "Example  23 ms"}},
	{"make-room", func(r *rig) { r.listRooms(); r.press("Down", "Enter") }, []string{"ada's room", "Password"}},
	{"leaderboard", func(r *rig) {
		r.listRooms()
		r.press("Down", "Down", "Enter")
		r.view(func(v *player.View) {
			v.Scores = []player.Score{{Rank: 1, Name: "bob", Rating: 1712, Wins: 40, Played: 61, Longest: 88}, {Rank: 214, Name: "ada", You: true, Rating: 1490}}
		})
	}, []string{"Rating", "1712", "214", "ada (you)"}},
	{"room", func(r *rig) {
		r.enter(says(2, "bob", "one more, and then I really have to go and make dinner"), says(3, "cy", "go ada"))
	}, []string{"Press R when you are ready", "ada (you)", "hard bot", "watching", "cy: go ada", "Classic on open"}},
	{"hosting", func(r *rig) {
		r.options.Host = r.host
		r.start()
		r.press("Down", "Down", "Down", "Enter", "Enter")
		r.view(func(v *player.View) { v.Room = newRoom() })
		r.room(func(room *player.Room) { room.Settings.Rules.Teams = 2 })
	}, []string{"192.0.2.7:7777", "Team"}},
	{"rules", func(r *rig) { r.enter(); r.press("Down", "Enter") }, []string{"Wrap edges", "Seats", "Pace", "up to 32 snakes"}},
	{"player", func(r *rig) { r.enter(); r.press("End", "Enter") }, []string{"Mute", "Kick", "Hand the room on"}},
	{"match", (*rig).playOnline, []string{"ada", "Esc menu"}},
	{"pause", func(r *rig) { r.enter(alone); r.beginMatch(); r.press("p") }, []string{"Paused", "Leave"}},
	{"death", func(r *rig) { r.playOnline(); r.die(); r.press("x") }, []string{"Esc back"}},
	{"results", func(r *rig) { r.playOnline(); r.endMatch(24) }, []string{"You win!", "Play again", "Kills", "Boa"}},
	{"results-alone", (*rig).lonelyResults, []string{"or add a bot"}},
	{"cup-table", func(r *rig) { r.cupResults(3) }, []string{"after match 3 of 5", "You win match 3!", "Trails on lanes", "+100", "dee (left)", "Your rating: 1016 (+16)"}},
	{"cup-podium", func(r *rig) { r.cupResults(5) }, []string{"bob wins the cup!", "Play another cup", "267"}},
	{"cup-room", func(r *rig) { r.cupResults(3); r.click("Room and standings") }, []string{"End the cup", "Start now", "trails on", "267"}},
	{"cup-break", func(r *rig) { r.cupResults(3); r.room(func(room *player.Room) { room.Paused = true }) }, []string{"Time for a break"}},
	{"cup-crowd", (*rig).crowdsTable, []string{"guest 5", "guest 16", "Press R"}},
	{"room-crowd", func(r *rig) { r.enterParty(crowd(16)) }, []string{"guest 16"}},
	{"room-full", func(r *rig) { r.enterParty(crowd(32)) }, []string{"15 of 30 ready"}},
	{"cup-idle", func(r *rig) { r.cupResults(3); r.room(idleIn(18 * time.Second)) }, []string{"press a key within", "Others are waiting"}},
	{"owners-menu", func(r *rig) {
		r.enterParty(func(room *player.Room) { room.Settings.Rules.Teams = 2 })
		r.beginMatch()
		r.press("Esc", "Esc")
	}, []string{"Pause for everyone", "Restart the match", "Shuffle teams", "End the match"}},
	{"big-room", func(r *rig) { r.enter(watching); r.click("Big screen") }, []string{"Who is here", "To join: snake-client ", "Esc menu"}},
	{"big-match", func(r *rig) { r.enter(watching); r.click("Big screen"); r.beginMatch() }, []string{"classic"}},
	{"settings", func(r *rig) { r.start(); r.press("Up", "Up", "Enter") }, []string{"Colour", "Theme", "Bell"}},
	{"keys", func(r *rig) { r.start(); r.press("Up", "Up", "Enter", "Up", "Up", "Enter") }, []string{"Turn up", "Up W K"}},
	{"help", func(r *rig) { r.start(); r.press("?") }, []string{"Arrows WASD HJKL", "player 4", "one tick on", "Ctrl-C"}},
	{"replays", func(r *rig) {
		r.options.Replays = func() ([]replay.Entry, error) {
			return []replay.Entry{
				{Summary: replay.Summary{Path: "a", Room: "den", Map: "forts", Length: 83 * time.Second, Mine: []game.Seat{0}, Placings: []lobby.Placing{{Place: 1}, {Seat: 1}}}},
				{Summary: replay.Summary{Path: "b.snake"}, Err: replay.ErrDamaged},
			}, nil
		}
		r.start()
		r.press("Up", "Up", "Up", "Enter")
	}, []string{"1:23", "1 of 2", "unusable"}},
	{"key-changed", func(r *rig) {
		r.dialErrors = []error{&trust.ChangedError{Address: "example.org:7777", New: trust.Fingerprint{1}}}
		r.listRooms()
	}, []string{"key has changed", "Stay away", trust.Fingerprint{1}.String()}},
	{"failure", func(r *rig) { r.dialErrors = []error{errors.New("nothing answers at example.org:7777")}; r.listRooms() }, []string{"Nothing answers at example.org:7777"}},
}

func TestEveryScreen(t *testing.T) {
	for _, s := range screens {
		for _, name := range theme.Names("") {
			t.Run(s.name+"/"+name, func(t *testing.T) {
				story(t, func(r *rig) {
					r.options.Settings.Theme, r.options.Settings.ReducedMotion = name, true
					s.reach(r)
					sizes := [][2]int{{80, 24}, {200, 50}}
					if name != theme.Default && os.Getenv("SNAKEWIRE_SHOTS") == "" {
						sizes = sizes[:1] // a theme changes no layout, and a large screen is slow to read back
					}
					for _, size := range sizes {
						r.resize(size[0], size[1])
						r.shows(s.shows...)
						r.checkCells(name == "ascii")
						termshot.Save(t, r.screen, fmt.Sprintf("%s-%d-%s", name, size[0], s.name))
					}
				})
			})
		}
	}
}

func (r *rig) resize(width, height int) {
	r.screen.SetSize(width, height)
	r.send(tcell.NewEventResize(width, height))
}

// checkCells holds each cell to setting both of its colours or neither, which keeps it
// readable on a terminal of any background.
func (r *rig) checkCells(ascii bool) {
	width, height := r.screen.Size()
	for i := range width * height {
		text, style, _ := r.screen.Get(i%width, i/width)
		fg, bg, _ := style.Decompose()
		if (fg == tcell.ColorDefault) != (bg == tcell.ColorDefault) || ascii && text[0] > unicode.MaxASCII {
			require.Failf(r.t, "a bad cell", "%q at %d,%d in %v on %v", text, i%width, i/width, fg, bg)
		}
	}
}

func TestEveryScreenSurvivesAnySize(t *testing.T) {
	for _, s := range screens {
		t.Run(s.name, func(t *testing.T) {
			story(t, func(r *rig) {
				s.reach(r)
				for _, size := range [][2]int{{0, 0}, {1, 1}, {20, 6}, {36, 12}, {72, 12}, {36, 60}, {60, 18}, {80, 24}} {
					r.resize(size[0], size[1])
					termshot.Save(t, r.screen, fmt.Sprintf("small-%dx%d-%s", size[0], size[1], s.name))
				}
				r.shows(s.shows...)
			})
		})
	}
}

func TestAScreenLeftAloneGoesStill(t *testing.T) {
	for _, s := range screens {
		if s.name == "match" {
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			story(t, func(r *rig) {
				s.reach(r)
				r.wait(30 * time.Second)
				shown := r.screen.shown
				r.wait(time.Hour)
				require.Equal(t, shown, r.screen.shown)
			})
		})
	}
}

func TestTheTitleMovesUnlessAskedNotTo(t *testing.T) {
	for _, still := range []bool{false, true} {
		story(t, func(r *rig) {
			r.options.Settings.ReducedMotion = still
			r.start()
			r.wait(time.Second)
			require.Equal(t, still, r.screen.shown <= 1)
		})
	}
}
