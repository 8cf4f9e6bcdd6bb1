package server

import (
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/server/store"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// queuedOutcomes has room for every player's longest snake when the server stops.
	queuedOutcomes = 16_384
	// saveEvery gathers a busy server's results into a few writes a second.
	saveEvery = 100 * time.Millisecond
)

// queueOutcomes is called under the lock. If the disk hangs, results past the limit are dropped.
func (s *Server) queueOutcomes(outcomes []host.Outcome) {
	n := min(len(outcomes), queuedOutcomes-len(s.outcomes))
	s.outcomes = append(s.outcomes, outcomes[:n]...)
	s.counts.ResultsLost += uint64(len(outcomes) - n)
	s.unsaved.Send()
}

// saveResults writes results and moderators' bans until the server has stopped and none is left.
func (s *Server) saveResults() {
	failing := false
	for stopping := false; !stopping; {
		stopping = !s.unsaved.Wait(s.stopped)
		var batch []host.Outcome
		var bans []ledger.Ban
		s.do(func(time.Time) { batch, bans, s.outcomes, s.bans = s.outcomes, s.bans, nil, nil })
		for _, b := range bans {
			if err := s.options.Store.SaveBan(b); err != nil {
				s.options.Log.Warn("a moderator's ban or mute lasts only until the server stops, since it cannot be saved", "target", b.Target(), "error", err)
			}
		}
		if len(batch) == 0 {
			continue
		}
		err := s.save(batch)
		switch {
		case err != nil && !failing:
			failing = true
			s.options.Log.Warn("scores are not being kept, but games go on; check that the disk has space", "error", err)
		case err == nil && failing:
			failing = false
			s.options.Log.Info("scores are being kept again")
		}
		wait.Sleep(s.stopped, saveEvery)
	}
}

// save tells the players only after the write has succeeded or failed.
func (s *Server) save(batch []host.Outcome) error {
	results := make([]ledger.Result, len(batch))
	for i, o := range batch {
		results[i] = o.Result
	}
	changes, err := s.options.Store.Save(results...)
	s.do(func(now time.Time) {
		for i, o := range batch {
			if err != nil {
				s.counts.ResultsLost++
				for _, e := range o.Entries {
					if e.Played {
						s.host.Send(now, o.Sessions[e.Player], &netproto.Notice{Text: "The server cannot keep scores at the moment, so this match does not count."})
					}
				}
				continue
			}
			s.counts.ResultsSaved++
			for _, c := range changes[i] {
				s.host.Send(now, o.Sessions[c.Entry.Player], &netproto.Notice{Text: describeChange(c)})
				if c.Entry.Played {
					s.host.SendRating(now, o.Sessions[c.Entry.Player], c.After.Rating-c.Entry.Gain, c.After.Rating)
				}
			}
		}
	})
	return err
}

func describeChange(c store.Change) string {
	if !c.Entry.Played {
		return fmt.Sprintf("Your longest snake yet is saved: %d.", c.After.Longest)
	}
	return fmt.Sprintf("Result saved: rating %d (%+d), won %d of %d, longest snake %d.",
		c.After.Rating, c.Entry.Gain, c.After.Wins, c.After.Played, c.After.Longest)
}

// serveScores reads the leaderboard outside the lock.
func (s *Server) serveScores() {
	for request := range wait.Each(s.stopped, s.scoreRequests) {
		scores := new(netproto.Scores)
		if s.options.Store != nil {
			for _, row := range s.options.Store.Top(netproto.MaxScores, request.Player) {
				scores.Rows = append(scores.Rows, host.ScoreRow(row.Rank, row.Record, request.Player))
			}
		}
		s.do(func(now time.Time) { s.host.Send(now, request.Session, scores) })
	}
}

// Store returns where scores and bans are kept, or nil if they are not.
func (s *Server) Store() *store.Store { return s.options.Store }

var errNoStore = errors.New("this server has no store")

// Ban enforces and saves a ban, a mute or the lifting of either, as of now. After an
// error it is in force all the same, until the server stops.
func (s *Server) Ban(b ledger.Ban) error {
	s.do(func(now time.Time) {
		b = s.host.StampBan(now, b)
		s.host.SetBan(now, b)
	})
	if s.options.Store == nil {
		return errNoStore
	}
	return s.options.Store.SaveBan(b)
}

// Apply takes news from other servers, any number of times. It waits for the disk.
// A ban is enforced even if it cannot be saved.
func (s *Server) Apply(news ...ledger.News) error {
	var results []ledger.Result
	var problems []error
	disk := s.options.Store
	countResults := func() {
		if len(results) > 0 && disk != nil {
			problems, results = append(problems, disk.Apply(results...)), nil
		}
	}
	for _, n := range news {
		if n.Season != nil && disk != nil {
			countResults() // the last ones of the season
			problems = append(problems, disk.ApplySeason(*n.Season))
		}
		if n.Removal != nil && n.Removal.Player.Valid() && disk != nil {
			problems = append(problems, disk.ApplyRemoval(*n.Removal))
		}
		if n.Result != nil {
			results = append(results, *n.Result)
		}
		if n.Ban != nil && n.Ban.Valid() {
			s.do(func(now time.Time) { s.host.SetBan(now, *n.Ban) })
			if disk != nil {
				problems = append(problems, disk.ApplyBan(*n.Ban))
			}
		}
	}
	countResults()
	return errors.Join(problems...)
}
