package match

import (
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

// A botRunner gets the moves of a match's bots. They run outside the host, on a copy of the
// state, and a tick never waits for them: a bot that is late gets the stand-in's move.
type botRunner struct {
	bySeat [game.MaxSeats]bots.Bot
	// job belongs to the driver while running is set, and holds the moves afterwards.
	job     BotJob
	running bool
}

// A BotJob is one tick's work for a match's bots. The driver calls Run outside its lock,
// and then hands the job back, whether it ran or not.
type BotJob struct {
	// Deadline is when the moves will be of no more use.
	Deadline time.Time

	match *Match
	state game.State
	bots  [game.MaxSeats]bots.Bot
	moves game.Moves
	done  game.SeatSet
}

// Run lets each bot choose a move, until expired says to stop. It touches nothing but the job.
func (j *BotJob) Run(expired func() bool) {
	for i := range j.state.Snakes {
		// The first seat changes each tick, so that no bot is always the one left out.
		seat := game.Seat((i + int(j.state.Tick)) % len(j.state.Snakes))
		if j.bots[seat] != nil && j.state.Moving(seat) && !expired() {
			j.moves[seat], j.done = j.bots[seat].Move(&j.state, seat), j.done.With(seat)
		}
	}
}

// Finish hands the job back to its match. If its tick has passed, the next job starts at once.
func (j *BotJob) Finish(now time.Time) {
	m := j.match
	m.bots.running = false
	if m.sealer != nil && j.state.Tick != m.State.Tick {
		m.startBots(now)
	}
}

func (m *Match) startBots(now time.Time) {
	b, needed := &m.bots, false
	for seat := range m.State.Snakes {
		needed = needed || b.bySeat[seat] != nil && m.State.Moving(game.Seat(seat))
	}
	if !needed || b.running {
		return
	}
	job, timing := &b.job, m.sealer.Timing(now)
	job.Deadline, job.match, job.bots, job.done = now.Add(timing.Due-timing.Now), m, b.bySeat, 0
	job.state.CopyFrom(m.State)
	b.running = true
	m.shared.BotJobs = append(m.shared.BotJobs, job)
}

// addMoves adds the moves of bots and stand-ins. A frame lists only real turns.
func (b *botRunner) addMoves(state *game.State, moves *game.Moves) {
	var chosen game.SeatSet
	if !b.running && b.job.state.Tick == state.Tick {
		chosen = b.job.done
	}
	for i := range state.Snakes {
		seat, snake := game.Seat(i), &state.Snakes[i]
		switch {
		case !state.Moving(seat) || !snake.Bot && !snake.StandIn(state.Tick+1):
			continue
		case chosen.Has(seat):
			moves[seat] = b.job.moves[seat]
		default:
			moves[seat] = bots.StandIn(state, seat)
		}
		moves[seat] = hazard.Played(state, seat, moves[seat])
		if moves[seat] == snake.Course() {
			moves[seat] = game.Straight
		}
	}
}
