package game

// Royale is classic with walls that close in, one ring at a time.
var royale = modeRules{pickups: allPickups, inset: royaleInset, judge: judgeRound}

const (
	firstRingAge Tick = 100
	ringInterval Tick = 50
)

func royaleInset(age Tick) int16 {
	if age < firstRingAge {
		return 0
	}
	return int16(min(1+(age-firstRingAge)/ringInterval, MaxSide))
}
