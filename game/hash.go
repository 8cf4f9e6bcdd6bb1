package game

// A Hash is a checksum of a state. A client whose hash differs from the server's has a desync.
type Hash uint32

// Byte folds the hash to what a frame carries. A fault that one byte misses is caught
// by the next frame's.
func (h Hash) Byte() uint8 { return uint8(h ^ h>>8 ^ h>>16 ^ h>>24) }

// Hash covers the round, the items, and each snake's body and score; docs/rules.md gives
// the recipe. It leaves out the rules, the map, the players, Longest and Death. Of those that
// play changes, only Death.Tick affects later ticks, through the deadline of a round with only
// bots left. A wrong one shows in the hash when that round ends.
func (s *State) Hash() Hash {
	h := Hash(2166136261)
	h = h.mix(uint32(s.Tick)).mix(uint32(s.Round)).mix(uint32(s.RoundStart)).mix(uint32(s.RoundEnd))
	h = h.mix(uint32(s.Winners)).flag(s.Over)
	for seat := range s.Snakes {
		snake := &s.Snakes[seat]
		if !snake.Seated {
			continue
		}
		h = h.mix(uint32(seat)).mix(snake.Score).mix(uint32(snake.Kills)).mix(uint32(snake.Wins))
		h = h.mix(uint32(snake.StandInUntil)).flag(snake.Alive)
		if !snake.Alive {
			continue
		}
		h = h.mix(uint32(snake.Heading - Up)).mix(uint32(snake.Start)).mix(uint32(snake.GhostUntil))
		if s.Rules.Boost {
			h = h.flag(snake.Boosting).mix(uint32(snake.Fuel))
		}
		h = h.mix(uint32(snake.Hunger)).mix(uint32(len(snake.Body)))
		for _, p := range snake.Body {
			h = h.point(p)
		}
	}
	for _, item := range s.Items {
		h = h.point(item.At).mix(uint32(item.Kind))
	}
	return h
}

// mix is a round of FNV-1a on a whole word.
func (h Hash) mix(word uint32) Hash { return (h ^ Hash(word)) * 16777619 }

func (h Hash) point(p Point) Hash { return h.mix(uint32(p.Y)<<8 | uint32(p.X)) }

func (h Hash) flag(set bool) Hash {
	if set {
		return h.mix(1)
	}
	return h.mix(0)
}
