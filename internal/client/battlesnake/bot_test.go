package battlesnake

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/snakewire/snakewire/game"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A fixture is a Bot and the web server behind it.
type fixture struct {
	*Bot
	server   *httptest.Server
	problems []string

	mu       sync.Mutex
	paths    []string
	requests []request
}

func answerWith(answer string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) }
}

func newFixture(t *testing.T, onMove http.HandlerFunc) *fixture {
	r := new(fixture)
	r.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.Method == http.MethodGet {
			answerWith(`{"apiversion":"1","color":"#123456","head":"smile","tail":7}`)(w, req)
			return
		}
		var body request
		raw, _ := io.ReadAll(req.Body)
		assert.NoError(t, json.Unmarshal(raw, &body))
		assert.NotContains(t, string(raw), "null")
		path := strings.TrimPrefix(req.URL.Path, "/under")
		r.mu.Lock()
		r.paths, r.requests = append(r.paths, path), append(r.requests, body)
		r.mu.Unlock()
		if path == "/move" {
			onMove(w, req)
		}
	}))
	t.Cleanup(r.server.Close)
	var err error
	r.Bot, err = New(r.server.URL+"/under/", Options{Timeout: time.Minute, OnProblem: func(err error) {
		r.problems = append(r.problems, err.Error())
	}})
	require.NoError(t, err)
	t.Cleanup(r.Close)
	return r
}

// play asks for a move and plays it, for a number of ticks.
func (r *fixture) play(s *game.State, ticks int) {
	for range ticks {
		s.Step(&game.Frame{Moves: game.Moves{r.Move(s, 0)}})
	}
}

// newState has seat 0 heading right at (2, 1) on a 7×5 board.
func newState(t *testing.T, rules game.Rules, layout game.Layout) *game.State {
	layout.Width, layout.Height = 7, 5
	m, err := game.NewMap(layout)
	require.NoError(t, err)
	s, err := game.NewState(game.Position{
		Rules: rules, Map: m, Round: 1, RoundStart: 1,
		Snakes: []game.Snake{{
			Player: game.Player{Name: "ada"}, Seated: true, Alive: true, Heading: game.Right, Start: 1, Hunger: 30,
			Body: []game.Point{{X: 2, Y: 1}, {X: 1, Y: 1}, {X: 0, Y: 1}},
		}, {}},
		Items: []game.Item{{At: game.Point{X: 6, Y: 4}}, {At: game.Point{X: 5, Y: 4}, Kind: game.Shrink}},
	})
	require.NoError(t, err)
	return s
}

func arena(t *testing.T) *game.State {
	return newState(t, game.DefaultRules(game.Arena), game.Layout{})
}

func TestEachLifeIsAGame(t *testing.T) {
	r, s := newFixture(t, answerWith(`{"move":"up","shout":"hi"}`)), arena(t)
	r.play(s, 4) // off the top in the second tick
	s.Step(&game.Frame{Events: []game.Event{{Kind: game.SnakeSpawns, At: game.Point{X: 3, Y: 3}, Heading: game.Left, Tick: s.Tick + 4}}})
	r.play(s, 3)
	r.Close()
	assert.Equal(t, game.Straight, r.Move(s, 0))

	require.Equal(t, []string{"/start", "/move", "/move", "/end", "/start", "/move", "/end"}, r.paths)
	var turns []int
	for i, req := range r.requests {
		turns = append(turns, req.Turn)
		assert.Equal(t, i < 4, req.Game.ID == r.requests[0].Game.ID)
	}
	assert.Equal(t, []int{0, 0, 1, 2, 0, 0, 0}, turns)
	assert.Empty(t, r.requests[3].Board.Snakes, "a dead snake is only in you")
	assert.Equal(t, "seat-0", r.requests[3].You.ID)
	assert.Empty(t, r.problems)
}

func TestABotIsShownItsOwnLooks(t *testing.T) {
	r := newFixture(t, answerWith(`{"move":"up"}`))
	r.play(arena(t), 1)
	assert.Equal(t, customizations{Color: "#123456", Head: "smile", Tail: "default"}, r.requests[1].You.Customizations)
	assert.Equal(t, r.requests[1].You, r.requests[1].Board.Snakes[0])
}

func TestAURLKeepsItsPathAndQuery(t *testing.T) {
	for _, c := range []struct{ given, servedAt, below, query string }{
		{"", "/{$}", "", ""},
		{"/snakes/one", "/snakes/one", "/snakes/one", ""},
		{"/snakes/one/", "/snakes/one/{$}", "/snakes/one", ""},
		{"/snakes/one", "/snakes/one/{$}", "/snakes/one", ""}, // by a redirect
		{"/a%2Fb?key=1", "/a%2Fb", "/a%2Fb", "key=1"},
	} {
		mux := http.NewServeMux() // with no /start or /end, whose answers do not count
		mux.HandleFunc("GET "+c.servedAt, answerWith(`{"apiversion":"1"}`))
		mux.HandleFunc("POST "+c.below+"/move", func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, c.query, r.URL.RawQuery)
			assert.Equal(t, "application/json", r.Header.Get("Content-Type"))
			answerWith(`{"move":"up"}`)(w, r)
		})
		server := httptest.NewServer(mux)
		t.Cleanup(server.Close)
		bot, err := New(server.URL+c.given, Options{Timeout: time.Minute, OnProblem: func(err error) { t.Error(c.given, err) }})
		require.NoError(t, err, c.given)
		assert.Equal(t, game.Up, bot.Move(arena(t), 0), c.given)
		bot.Close()
	}
}

func TestANewTimeoutHoldsFromTheNextMoveOfTheSameGame(t *testing.T) {
	r, s := newFixture(t, answerWith(`{"move":"right"}`)), arena(t)
	r.play(s, 1)
	r.SetTimeout(30 * time.Second)
	r.play(s, 1)
	require.Equal(t, []string{"/start", "/move", "/move"}, r.paths)
	assert.EqualValues(t, 60_000, r.requests[1].Game.Timeout)
	assert.EqualValues(t, 30_000, r.requests[2].Game.Timeout)
}

func TestANewMatchIsANewGameButARollbackIsNot(t *testing.T) {
	r, s := newFixture(t, answerWith(`{"move":"right"}`)), arena(t)
	r.play(s, 1)
	earlier := s.Clone()
	r.play(s, 2)
	r.play(earlier, 2)
	assert.NotContains(t, r.paths, "/end")
	r.paths = nil
	r.play(arena(t), 1)
	assert.Equal(t, []string{"/end", "/start", "/move"}, r.paths)
}

func TestAnEmptySeatEndsTheGame(t *testing.T) {
	r, s := newFixture(t, answerWith(`{"move":"right"}`)), arena(t)
	r.play(s, 1)
	s.Step(&game.Frame{Events: []game.Event{{Kind: game.PlayerLeaves}}})
	r.play(s, 2)
	assert.Equal(t, game.Straight, r.Move(s, game.NoSeat))
	assert.Equal(t, []string{"/start", "/move", "/end"}, r.paths)
}

func TestABrokenBotKeepsItsDirectionAndItsOwnerIsToldWhy(t *testing.T) {
	for want, onMove := range map[string]http.HandlerFunc{
		"status 500": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
		"redirects are not": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/start", http.StatusTemporaryRedirect)
		},
		"hung up":                 func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"more than 64 KiB":        answerWith(`{"move":"up","shout":"` + strings.Repeat("a", maxAnswer) + `"}`),
		"'<p>[2J', and not JSON":  answerWith("<p>\x1b[2J"),
		"'north', and not up":     answerWith(`{"move":"north"}`),
		"back into its own neck":  answerWith(`{"move":"left"}`),
		"with '{}', and not JSON": answerWith(`{}`),
	} {
		t.Run(want, func(t *testing.T) {
			r := newFixture(t, onMove)
			assert.Equal(t, game.Straight, r.Move(arena(t), 0))
			require.Len(t, r.problems, 1)
			assert.Contains(t, r.problems[0], want)
			assert.Contains(t, r.problems[0], "keeps its direction")
		})
	}
}

func TestASlowBotIsNotWaitedFor(t *testing.T) {
	r := newFixture(t, func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done() })
	r.options.Timeout = 20 * time.Millisecond
	assert.Equal(t, game.Straight, r.Move(arena(t), 0))
	assert.Contains(t, strings.Join(r.problems, "\n"), "took more than 20ms to answer /move")
	assert.Equal(t, "20", r.newRequest(arena(t)).You.Latency)
}

func TestCloseCutsAMoveShort(t *testing.T) {
	asked := make(chan struct{})
	r := newFixture(t, func(_ http.ResponseWriter, req *http.Request) {
		close(asked)
		<-req.Context().Done()
	})
	moved, s := make(chan game.Dir), arena(t)
	go func() { moved <- r.Move(s, 0) }()
	<-asked
	r.Close()
	assert.Equal(t, game.Straight, <-moved)
	assert.NotContains(t, strings.Join(r.problems, "\n"), "/move")
}

func TestNewNamesWhatIsWrongWithAnAddress(t *testing.T) {
	website := httptest.NewServer(answerWith("<html>"))
	defer website.Close()
	gone, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, gone.Close())
	for url, want := range map[string]string{
		"localhost:8000":                 "write one like http://",
		"http://":                        "write one like http://",
		website.URL:                      "is it a Battlesnake?",
		"http://" + gone.Addr().String(): "check that it is running",
	} {
		_, err := New(url, Options{})
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParseMove(f *testing.F) {
	f.Add([]byte(`{"move":"UP"}`))
	f.Add([]byte(`{"move":"\u001b[2J"}`))
	f.Fuzz(func(t *testing.T, answer []byte) {
		move, err := parseMove(answer)
		require.Equal(t, move == game.Straight, err != nil)
		if err != nil {
			require.NotContains(t, err.Error(), "\x1b")
		}
	})
}
