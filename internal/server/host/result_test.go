package host

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// records waits for every match to end, and adds up the results by name.
func (r *fixture) records() map[string]ledger.Record {
	r.runUntil("the end", func() bool { return r.Census().Matches == 0 })
	records := map[string]ledger.Record{}
	for _, result := range r.results {
		result.Rate(func(ledger.PlayerID) int { return ledger.StartRating })
		for _, e := range result.Entries {
			record := records[e.Name]
			record.Add(result.At, e)
			records[e.Name] = ledger.Record{Rating: record.Rating, Played: record.Played, Wins: record.Wins, Longest: record.Longest}
		}
	}
	return records
}

func TestHowAMatchIsScored(t *testing.T) {
	type gain struct{ rating, wins int }
	timed := longRounds(game.Arena)
	timed.Rules.TimeLimit = 300
	for name, c := range map[string]struct {
		settings lobby.Settings
		bobsKey  string
		act      func(r *fixture, state *game.State, ada, bob *client)
		want     map[string]gain
	}{
		"the winner gains what the loser loses": {
			longRounds(game.Classic), "bob", func(_ *fixture, s *game.State, _, _ *client) { s.Snakes[1].Wins, s.Round = 50, 99 },
			map[string]gain{"ada": {-16, 0}, "bob": {16, 1}},
		},
		"leaving is losing, even from ahead": {
			longRounds(game.Classic), "bob", func(_ *fixture, s *game.State, _, bob *client) { s.Snakes[1].Wins = 2; bob.send(&netproto.Leave{}) },
			map[string]gain{"ada": {16, 1}, "bob": {-16, 0}},
		},
		"so is going to watch": {
			longRounds(game.Classic), "bob", func(_ *fixture, _ *game.State, _, bob *client) {
				bob.send(&netproto.Sit{Party: lobby.Party{Watch: true}})
			},
			map[string]gain{"ada": {16, 1}, "bob": {-16, 0}},
		},
		"leaving and coming back wipes nothing": {
			timed, "bob", func(r *fixture, s *game.State, _, bob *client) {
				bob.send(&netproto.Leave{})
				bob.send(&netproto.Join{Room: "den"})
				r.run(5 * time.Second)
				s.Snakes[0].Score = 500
			},
			map[string]gain{"ada": {16, 1}, "bob": {-16, 0}},
		},
		"of two who leave between ticks, the first loses": {
			longRounds(game.Classic), "bob", func(_ *fixture, _ *game.State, ada, bob *client) {
				bob.send(&netproto.Leave{})
				ada.send(&netproto.Leave{})
			},
			map[string]gain{"ada": {16, 0}, "bob": {-16, 0}},
		},
		"an owner who kicks a rival loses": {
			longRounds(game.Classic), "bob", func(_ *fixture, _ *game.State, ada, _ *client) { ada.send(&netproto.Kick{Member: 2}) },
			map[string]gain{"ada": {-16, 0}, "bob": {16, 0}},
		},
		"an owner who stops the clock loses": {
			timed, "bob", func(_ *fixture, s *game.State, ada, _ *client) { s.Snakes[0].Score = 500; ada.send(&netproto.Stop{}) },
			map[string]gain{"ada": {-16, 0}, "bob": {16, 0}},
		},
		"a guest earns nothing, and gives no rating": {
			longRounds(game.Classic), "", func(_ *fixture, _ *game.State, _, bob *client) { bob.send(&netproto.Leave{}) },
			map[string]gain{"ada": {0, 1}},
		},
		"one key in two seats earns nothing": {
			longRounds(game.Classic), "ada", func(_ *fixture, _ *game.State, ada, _ *client) { ada.send(&netproto.Leave{}) },
			map[string]gain{"ada": {0, 0}},
		},
		"a stand-in wins nothing": {
			timed, "bob", func(r *fixture, s *game.State, ada, bob *client) {
				ada.silent = true
				r.runUntil("the stand-in", func() bool { return s.Snakes[0].StandIn(s.Tick) })
				s.Snakes[0].Score = 0
				bob.send(&netproto.Leave{})
			},
			map[string]gain{"ada": {0, 0}, "bob": {-16, 0}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t, Options{})
			ada, bob := r.player("ada"), r.hello("192.0.2.2", c.bobsKey, "bob", "")
			c.act(r, r.play("den", c.settings, ada, bob), ada, bob)
			got := map[string]gain{}
			for name, record := range r.records() {
				assert.EqualValues(t, 1, record.Played, name)
				got[name] = gain{record.Rating, int(record.Wins)}
			}
			assert.Equal(t, c.want, got)
		})
	}
}

func TestBeatingBotsAndOnesOwnKeyboardIsNoWin(t *testing.T) {
	r := newFixture(t, Options{})
	settings, ada := longRounds(game.Classic), r.player("ada")
	settings.Fill = 3
	ada.send(&netproto.Create{Room: "den", Settings: settings, Party: lobby.Party{Guests: []string{"kid"}}})
	ada.send(&netproto.Ready{Ready: true})
	r.run(3 * time.Second)
	state := r.directory.rooms["den"].Match.State
	state.Snakes[0].Wins, state.Round = 50, 99
	records := r.records()
	require.Len(t, records, 1)
	assert.Equal(t, ledger.Record{Played: 1, Longest: records["ada"].Longest}, records["ada"])
}

func TestAnEndlessArenaCountsLengthsAlone(t *testing.T) {
	r := newFixture(t, Options{})
	ada, bob := r.player("ada"), r.player("bob")
	state := r.play("den", lobby.DefaultSettings(game.Arena), ada, bob)
	state.Snakes[0].Longest = 40
	r.runUntil("a result at ada's death", func() bool { return len(r.results) > 0 && r.results[len(r.results)-1].Entries[0].Longest == 40 })
	state.Snakes[1].Longest = 50
	r.run(time.Second / 5)
	r.Shutdown(r.now, "bye")
	r.deliver()
	assert.Equal(t, map[string]ledger.Record{"ada": {Longest: 40}, "bob": {Longest: 50}}, r.records())
}

func TestAMatchThatTheServerCutsShortIsNotRated(t *testing.T) {
	r := newFixture(t, Options{})
	r.play("den", longRounds(game.Classic), r.player("ada"), r.player("bob")).Snakes[0].Longest = 9
	r.run(time.Second / 5)
	r.Shutdown(r.now, "bye")
	r.deliver()
	assert.Equal(t, map[string]ledger.Record{"ada": {Longest: 9}}, r.records())
}

func TestLengthsAreSavedWhenADrainBegins(t *testing.T) {
	r := newFixture(t, Options{})
	timed := longRounds(game.Arena)
	timed.Rules.TimeLimit = 300
	r.play("den", timed, r.player("ada"), r.player("bob")).Snakes[0].Longest = 9
	r.run(time.Second / 5)
	r.Drain(r.now, r.now.Add(time.Minute), "bye")
	r.deliver()
	require.Equal(t, 1, r.Census().Matches, "the match goes on")
	require.Len(t, r.results, 1)
	assert.EqualValues(t, 9, r.results[0].Entries[0].Longest)
	assert.EqualValues(t, 1, r.records()["ada"].Played, "and still counts")
}
