package battlesnake

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

type botFunc func(*game.State, game.Seat) game.Dir

func (f botFunc) Move(s *game.State, seat game.Seat) game.Dir { return f(s, seat) }

func post(h http.Handler, path, body string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)))
	return w
}

func encode(r request) string {
	body, _ := json.Marshal(r)
	return string(body)
}

func TestAServedBotSeesTheBoardThatWasDescribed(t *testing.T) {
	sent := newState(t, game.Rules{Mode: game.Arena, Rounds: 1, Wrap: true, Hunger: true}, game.Layout{Walls: []game.Point{{X: 4, Y: 0}}})
	seen := make(chan *game.State, 1)
	server := httptest.NewServer(NewHandler(func() bots.Bot {
		return botFunc(func(s *game.State, _ game.Seat) game.Dir {
			seen <- s
			return game.Straight
		})
	}, Info{}))
	defer server.Close()
	bot, err := New(server.URL+"/snakes/one", Options{Timeout: time.Minute, OnProblem: func(err error) { t.Error(err) }})
	require.NoError(t, err)
	defer bot.Close()

	for _, want := range []game.Dir{game.Right, game.Up, game.Up} { // the last is through the edge
		require.Equal(t, want, bot.Move(sent, 0), "straight on has a name in the API")
		got := <-seen
		assert.Equal(t, sent.Tick, got.Tick)
		assert.Equal(t, sent.Snakes[0].Body, got.Snakes[0].Body)
		assert.Equal(t, sent.Snakes[0].Hunger, got.Snakes[0].Hunger)
		assert.Equal(t, []game.Item{{At: game.Point{X: 6, Y: 4}}}, got.Items)
		assert.True(t, got.Rules.Wrap && got.Wall(game.Point{X: 4}) && got.Moving(0))
		sent.Step(&game.Frame{Moves: game.Moves{game.Up}})
	}
}

func TestASnakeKeepsItsSeatWhenAnotherDies(t *testing.T) {
	r := describe(arena(t), 0)
	r.Board.Snakes = []snake{{ID: "other", Body: []coord{{5, 2}}}, r.You}
	var seats seating
	for range 2 {
		_, seat, err := stateOf(&r, &seats)
		require.NoError(t, err)
		assert.EqualValues(t, 1, seat)
		r.Board.Snakes = r.Board.Snakes[1:]
	}
}

func TestOnlyAHazardThatKillsIsAWall(t *testing.T) {
	r := describe(arena(t), 0)
	r.You.Health, r.Game.Ruleset.Settings.HazardDamagePerTurn = 20, 14
	r.Board.Hazards = []coord{{0, 4}, {1, 4}, {1, 4}, {1, 4}}
	board, err := mapOf(&r)
	require.NoError(t, err)
	assert.False(t, board.Wall(game.Point{X: 0}))
	assert.True(t, board.Wall(game.Point{X: 1}))
}

func TestEachGameHasABotOfItsOwnWithinALimit(t *testing.T) {
	made := 0
	h := NewHandler(func() bots.Bot {
		made++
		return botFunc(bots.StandIn)
	}, Info{}).(*handler)
	r := describe(arena(t), 0)
	for _, path := range []string{"/start", "/move", "/move", "/end"} {
		assert.Equal(t, http.StatusOK, post(h, path, encode(r)).Code)
	}
	assert.Equal(t, 1, made)
	assert.Empty(t, h.games)
	for i := range maxGames + 1 {
		r.Game.ID = strconv.Itoa(i)
		post(h, "/start", encode(r))
	}
	assert.Len(t, h.games, maxGames)
}

func TestABadRequestIsToldWhy(t *testing.T) {
	h := NewHandler(func() bots.Bot { return botFunc(bots.StandIn) }, Info{})
	for want, change := range map[string]func(*request){
		"each side must be":  func(r *request) { r.Board.Width = 1 << 20 },
		"a cell off the map": func(r *request) { r.Board.Snakes[0].Body[0].X = 1 << 16 },
		"not on the board":   func(r *request) { r.You.ID = "nobody" },
	} {
		r := describe(arena(t), 0)
		change(&r)
		w := post(h, "/move", encode(r))
		assert.Equal(t, http.StatusBadRequest, w.Code)
		assert.Contains(t, w.Body.String(), want)
	}
	assert.Contains(t, post(h, "/move", "<p>").Body.String(), "not a Battlesnake request")
	assert.Equal(t, http.StatusNotFound, post(h, "/dance", "{}").Code)
}

func FuzzHandler(f *testing.F) {
	f.Add(`{"turn":3,"you":{"id":"a"},"board":{"width":5,"height":5,"food":[{"x":4}],"hazards":[{"y":4}],
		"snakes":[{"id":"a","squad":"1","body":[{"x":1},{}]},{"id":"b","body":[{"x":2,"y":2}]}]}}`)
	f.Fuzz(func(t *testing.T, body string) {
		h := NewHandler(func() bots.Bot { return bots.New(bots.Hard, bots.Options{Budget: 50}) }, Info{})
		if w := post(h, "/move", body); w.Code == http.StatusOK {
			_, err := parseMove(w.Body.Bytes())
			require.NoError(t, err)
		}
	})
}
