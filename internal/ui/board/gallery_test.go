package board

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/termshot"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

var (
	arena      = game.Rules{Mode: game.Arena, Pickups: true}
	earlyMatch = func(s *fixture) { s.play(70) }
	// midMatch plays long enough for snakes to grow.
	midMatch = func(s *fixture) {
		s.play(150)
		for snake := &s.state.Snakes[0]; !snake.Alive || len(snake.Body) < 10 || !s.state.Moving(2); {
			s.play(1)
		}
		s.watch(2)
		s.say(2, "dave", "have you seen <this> ^_^")
		s.view.Match.Emotes = []player.Emote{{At: s.now, Seat: 2, Emote: 2}}
		s.now = s.now.Add(period - 1)
	}
)

var gallery = []struct {
	name string
	setup
	prepare  func(*fixture)
	wantText []string
}{
	{"countdown", setup{snakes: 6}, func(s *fixture) { s.play(13) }, []string{"YOU", "round 1", "3:00", "23 ms", "Mamba"}},
	{"arena", setup{rules: arena, snakes: 8}, midMatch, []string{"arena", "nice!", "dave: have you seen"}},
	{"coils", setup{rules: arena, board: "portals", snakes: 8}, coiled, []string{"Milo"}},
	{"portals", setup{rules: game.Rules{Mode: game.Arena, Wrap: true, Hunger: true, Teams: 2, Pickups: true}, board: "portals", snakes: 6}, midMatch, []string{"edges wrap", "food"}},
	{"royale", setup{rules: game.Rules{Mode: game.Royale}, board: "pillars"}, func(s *fixture) { s.play(120) }, []string{"the walls are closing in"}},
	{"trails", setup{rules: game.DefaultRules(game.Trails), snakes: 6}, func(s *fixture) { s.play(80) }, []string{"trails"}},
	{"death", setup{}, func(s *fixture) {
		s.play(200)
		s.crash()
		s.view.Match.Deaths[len(s.view.Match.Deaths)-1].LateBy = 23 * time.Millisecond
		s.watch(2)
	}, []string{"your turn arrived 23 ms late"}},
	{"lag", setup{rules: arena, snakes: 8}, func(s *fixture) {
		s.play(150)
		s.playUntilHeadsMeet()
		s.lagBy(2)
	}, []string{"arena"}},
	{"boost", setup{rules: game.Rules{Mode: game.Arena, Boost: true}, snakes: 8}, func(s *fixture) {
		s.play(120)
		for snake := &s.state.Snakes[0]; !snake.Alive || !snake.Boosting; {
			s.play(1)
		}
	}, []string{"boost"}},
	{"level", setup{snakes: 6}, func(s *fixture) {
		s.play(40)
		s.view.Room.Settings.Level, s.view.Link.Mercies = true, 17
		s.view.Room.Links[0] = player.SeatLink{RTT: 23 * time.Millisecond, Hold: 120 * time.Millisecond}
		s.o.Network, s.o.Standings = true, true
	}, []string{"level", "+120", "23 + 120 ms", "swerves", " 17"}},
	{"won", setup{board: "duel", snakes: 2}, func(s *fixture) {
		s.play(150)
		s.crash()
		s.play(10)
	}, []string{"dave wins round 1"}},
	{"party", setup{board: "forts", snakes: 6}, func(s *fixture) {
		s.view.Room.Seats = []game.Seat{0, 1, 2, 3}
		s.play(20)
	}, []string{"P1 ada", "P4 Zo"}},
	{"overlays", setup{rules: arena, snakes: 8}, func(s *fixture) {
		midMatch(s)
		s.view.Room.Links[1] = player.SeatLink{Health: player.Lost}
		s.view.Room.Links[2] = player.SeatLink{Health: player.Lossy, RTT: 140 * time.Millisecond}
		s.o.Network, s.o.Standings, s.o.Typing, s.o.Draft = true, true, true, "good game"
	}, []string{"round trip", "jitter", "loss", "lead", "late turns", "rollbacks", "udp", "lost", "140", "good game"}},
	{"city", setup{rules: arena, board: "city", snakes: 32}, earlyMatch, []string{"ada"}},
	{"plains", setup{rules: arena, board: "plains", snakes: 32}, earlyMatch, []string{"ada"}},
	{"spectator", setup{rules: arena, board: "cross", snakes: 8}, func(s *fixture) {
		s.view.Room.Seats = nil
		midMatch(s)
	}, []string{"watching"}},
}

// TestGallery draws each example in each theme. Set SNAKEWIRE_SHOTS to a folder to see them.
func TestGallery(t *testing.T) {
	themes := []struct {
		theme string
		depth theme.Depth
	}{
		{"dark", theme.TrueColour}, {"light", theme.TrueColour}, {"colourblind", theme.TrueColour}, {"ascii", theme.TrueColour},
		{"dark", theme.Colours256}, {"light", theme.Colours256}, {"dark", theme.Colours8}, {"light", theme.Colours8}, {"dark", theme.NoColour},
	}
	for _, example := range gallery {
		t.Run(example.name, func(t *testing.T) {
			s := newFixture(t, example.setup)
			example.prepare(s)
			for _, size := range [][2]int{{80, 24}, {200, 50}, {150, 38}, {120, 30}} {
				s.screen.SetSize(size[0], size[1])
				for i, look := range themes {
					if size[0] == 150 && i > 0 || size[0] == 120 && i > 0 && example.name != "coils" || size[0] == 200 && look.depth == theme.Colours256 {
						continue
					}
					s.o.Theme = loadTheme(t, look.theme).Fit(look.depth, true)
					name := fmt.Sprintf("%s-%s-%s-%d", example.name, look.theme, [...]string{"none", "8", "256", "true"}[look.depth], size[0])
					text := s.text()
					termshot.Save(t, s.screen, name)
					for _, words := range example.wantText {
						assert.Contains(t, strings.ToLower(text), strings.ToLower(words), name)
					}
				}
			}
		})
	}
}
