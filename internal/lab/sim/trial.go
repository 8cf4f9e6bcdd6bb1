package sim

import (
	"cmp"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// MaxTicks bounds a trial, and with it the memory of its audit.
const MaxTicks = 2_000_000

// A Trial is one arena that players join and play for so many ticks each.
type Trial struct {
	// Profiles are given to the players in order, repeating as needed.
	Profiles []Profile
	Players  int
	Ticks    int
	Seed     uint64
	Without  sender.Without
	// Period is the default tick if it is 0.
	Period time.Duration
	Pace   tick.Pace
	LAN    bool
}

// A Result is what a trial measured.
type Result struct {
	Players []player.Report `json:"players"`
	Room    RoomResult      `json:"room"`
}

// A RoomResult is the server's side of a trial.
type RoomResult struct {
	Seals      uint64 `json:"seals"`
	EarlySends uint64 `json:"early_sends"`
	// MeanPastDue counts an early seal as 0.
	MeanPastDue  float64 `json:"mean_past_due_ms"`
	WorstPastDue float64 `json:"worst_past_due_ms"`
	// Up and Down are each player's mean bytes a second, headers included.
	Up   int `json:"bytes_up"`
	Down int `json:"bytes_down"`
}

// Check names what is out of range.
func (t Trial) Check() error {
	switch {
	case len(t.Profiles) == 0:
		return fmt.Errorf("a trial needs a profile")
	case t.Players < 1 || t.Players > game.MaxSeats:
		return fmt.Errorf("players is %d; it must be from 1 to %d", t.Players, game.MaxSeats)
	case t.Ticks < 1 || t.Ticks > MaxTicks:
		return fmt.Errorf("ticks is %d; it must be from 1 to %d", t.Ticks, MaxTicks)
	}
	return t.settings().Check()
}

func (t Trial) settings() lobby.Settings {
	s := lobby.DefaultSettings(game.Arena)
	s.Period, s.Pace, s.Seats = cmp.Or(t.Period, tick.DefaultPeriod), t.Pace, game.MaxSeats
	return s
}

// Begin returns the trial's world, with its players dialling.
func (t Trial) Begin() (*World, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	w, err := New(t.Seed, host.Options{LAN: t.LAN, Without: t.Without, OpenRooms: []host.OpenRoom{{Name: "arena", Settings: t.settings()}}})
	if err != nil {
		return nil, err
	}
	for i := range t.Players {
		w.Add(fmt.Sprintf("player %d", i+1), t.Profiles[i%len(t.Profiles)], &player.Join{Room: "arena"})
	}
	return w, nil
}

// Run plays the trial. Each report is taken as its player reaches the last tick, and
// that player plays on until all have.
func (t Trial) Run() (Result, error) {
	w, err := t.Begin()
	if err != nil {
		return Result{}, err
	}
	return t.Finish(w)
}

// Finish is Run for a world that Begin made.
func (t Trial) Finish(w *World) (Result, error) {
	result, waiting := Result{Players: make([]player.Report, t.Players)}, t.Players
	for i, c := range w.Clients[:t.Players] {
		c.goal = max(t.Ticks, c.confirmed+1)
		c.reached = func() {
			result.Players[i] = c.Player.Report()
			waiting--
		}
	}
	limit := time.Minute + 3*time.Duration(t.Ticks)*t.settings().Period
	inTime := w.RunUntil(limit, func() bool { return waiting == 0 || w.Err() != nil })
	if !inTime {
		w.fail("%d players did not reach tick %d", waiting, t.Ticks)
	}
	stats := w.Server.Host.Stats()
	result.Room = RoomResult{
		Seals: stats.Seals, EarlySends: stats.EarlySends,
		MeanPastDue: millis(stats.CatchUp / time.Duration(max(1, stats.Seals))), WorstPastDue: millis(stats.WorstPastDue),
	}
	var bytesUp, bytesDown int
	for _, c := range w.Clients {
		up, down := c.Link.Traffic()
		bytesUp, bytesDown = bytesUp+up.Bytes, bytesDown+down.Bytes
	}
	seconds := w.now.Seconds() * float64(len(w.Clients))
	result.Room.Up, result.Room.Down = int(float64(bytesUp)/seconds), int(float64(bytesDown)/seconds)
	return result, w.Err()
}

func millis(d time.Duration) float64 {
	return float64(d.Round(10*time.Microsecond).Microseconds()) / 1000
}

// Late returns the share of all turns that were late, in percent.
func (r Result) Late() float64 {
	late, turns := 0, 0
	for _, p := range r.Players {
		late, turns = late+p.LateTurns, turns+p.Turns
	}
	return 100 * float64(late) / float64(max(1, turns))
}

// Wait returns the worst player's 99th percentile of confirm time, less a round trip.
func (r Result) Wait(rtt time.Duration) (ms int) {
	for _, p := range r.Players {
		ms = max(ms, p.Confirm.Percentile(99)-int(rtt.Milliseconds()))
	}
	return ms
}

// Takeovers counts how often a stand-in took over, for all players.
func (r Result) Takeovers() (n int) {
	for _, p := range r.Players {
		n += p.Takeovers
	}
	return n
}
