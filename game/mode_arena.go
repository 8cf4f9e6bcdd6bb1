package game

// In arena snakes drop in at any time, and the dead become food and come back.
var arena = modeRules{pickups: allPickups, dropIn: true, judge: judgeArena}

func judgeArena(s *State) {
	for i := range s.Snakes {
		if snake := &s.Snakes[i]; !snake.Alive && snake.Death.Tick == s.Tick {
			s.dropRemains(snake.Body)
		}
	}
	if s.Tick >= s.Deadline() {
		s.RoundEnd = s.Tick
		s.endMatch(byScore)
	}
}

// dropRemains turns every second cell into food, so that eating it all adds less than the
// dead snake's length.
func (s *State) dropRemains(body []Point) {
	for i := 2; i < len(body); i += 2 {
		if !s.Occupied(body[i]) {
			s.putItem(Item{body[i], Food})
		}
	}
}
