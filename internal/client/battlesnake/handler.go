package battlesnake

import (
	"encoding/json"
	"net/http"
	"path"
	"slices"
	"sync"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

const (
	// maxRequest has room for the most snakes at their greatest length.
	maxRequest = 4 << 20
	// maxGames is how many games keep their bot. An engine that crashes never sends /end.
	maxGames = 256
)

// A handler serves Go bots.
type handler struct {
	newBot func() bots.Bot
	info   Info

	mu    sync.Mutex
	games []*servedGame // the one that was asked longest ago is first
}

// A gameKey has the snake too, since one server may play several in a game.
type gameKey struct{ game, snake string }

// A servedGame is one snake's game.
type servedGame struct {
	key gameKey

	mu    sync.Mutex // an engine asks again when a move is late
	bot   bots.Bot
	seats seating
}

// NewHandler serves the Battlesnake API at any path, with a new bot for each game.
func NewHandler(newBot func() bots.Bot, info Info) http.Handler {
	return &handler{newBot: newBot, info: info}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if req.Method == http.MethodGet || req.Method == http.MethodHead {
		answer(w, struct {
			APIVersion string `json:"apiversion"`
			Info
		}{"1", h.info})
		return
	}
	call := path.Base(req.URL.Path)
	if req.Method != http.MethodPost || call != "start" && call != "move" && call != "end" {
		http.Error(w, "a Battlesnake takes GET /, and POST /start, /move and /end", http.StatusNotFound)
		return
	}
	var r request
	if err := json.NewDecoder(http.MaxBytesReader(w, req.Body, maxRequest)).Decode(&r); err != nil {
		http.Error(w, "the body is not a Battlesnake request: "+err.Error(), http.StatusBadRequest)
		return
	}
	g := h.find(gameKey{r.Game.ID, r.You.ID}, call != "end")
	if call != "move" {
		answer(w, struct{}{})
		return
	}
	move, err := g.move(&r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	answer(w, map[string]string{"move": move.String()})
}

// find returns a game, which may be new. Unless keep is set, it forgets it and returns nil.
func (h *handler) find(key gameKey, keep bool) (g *servedGame) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if i := slices.IndexFunc(h.games, func(g *servedGame) bool { return g.key == key }); i >= 0 {
		g = h.games[i]
		h.games = slices.Delete(h.games, i, i+1)
	}
	if !keep {
		return nil
	}
	if g == nil {
		g = &servedGame{key: key, bot: h.newBot()}
	}
	h.games = append(h.games[max(0, len(h.games)+1-maxGames):], g)
	return g
}

// move never returns Straight or a reversal, which the API lacks and dies of.
func (g *servedGame) move(r *request) (game.Dir, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	s, seat, err := stateOf(r, &g.seats)
	if err != nil {
		return game.Straight, err
	}
	if move := g.bot.Move(s, seat); s.Snakes[seat].CanFace(move) {
		return move, nil
	}
	return s.Snakes[seat].Heading, nil
}

func answer[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // the engine has hung up
}
