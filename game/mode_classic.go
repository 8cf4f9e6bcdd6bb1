package game

// In classic the last side alive wins the round, and the first to Rules.Rounds the match.
var classic = modeRules{pickups: allPickups, judge: judgeRound}

const (
	// defaultRoundLimit is three minutes at the default tick.
	defaultRoundLimit Tick = 1800
	// botsAlone is how long people are made to watch bots finish a round.
	botsAlone Tick = 80
	// lastRound ends a match in which round after round is drawn.
	lastRound = 99
)

func judgeRound(s *State) {
	// Events follow this stage, so it is the round's first tick that sees the last early leaver.
	if s.Tick <= s.RoundStart && s.countSides(s.seated()) < 2 {
		s.RoundEnd = s.Tick
		s.endMatch(byWins)
		return
	}
	if s.Tick < s.RoundStart {
		return
	}
	alive := s.living()
	if s.countSides(alive) > 1 && s.Tick < s.Deadline() {
		return
	}
	s.RoundEnd = s.Tick
	s.Winners = s.leadingSide(alive, byLength)
	if s.Winners&alive&^s.standIns() == 0 {
		s.Winners = 0 // a stand-in wins nothing for its player
	}
	taken := false
	for seat := range s.Snakes {
		if snake := &s.Snakes[seat]; s.Winners.Has(Seat(seat)) {
			snake.Wins++
			taken = taken || snake.Wins >= s.Rules.Rounds
		}
	}
	if taken || s.Round >= lastRound || s.countSides(s.seated()) < 2 {
		s.endMatch(byWins)
	}
}

// botsAloneUntil returns Never unless people are seated and none of them is alive.
func (s *State) botsAloneUntil() Tick {
	people, since := false, s.RoundStart
	for i := range s.Snakes {
		if snake := &s.Snakes[i]; snake.Seated && !snake.Bot {
			if snake.Alive {
				return Never
			}
			people, since = true, max(since, snake.Death.Tick)
		}
	}
	if !people {
		return Never
	}
	return since + botsAlone
}
