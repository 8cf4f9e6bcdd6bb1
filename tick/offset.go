package tick

import "time"

const (
	// The margin is minMargin plus so many spreads. Under exponential jitter about one
	// move in thirty then needs catch-up time, and only a little of it.
	minMargin     = 4 * time.Millisecond
	marginSpreads = 3
	// The averages follow about this many samples.
	meanSamples   = 24
	spreadSamples = 64
	// shiftSamples outliers in a row, on one side, mean that the link has changed.
	shiftSamples = 4
)

// An arrival estimates the clock offset at which moves arrive exactly when they are due.
// One slow packet barely moves it, and a lasting change moves it at once.
type arrival struct {
	mean     time.Duration
	spread   time.Duration // mean absolute deviation
	samples  int
	outliers int           // in a row; negative when they were late
	mildest  time.Duration // of those outliers
}

// newArrival starts from the round trip: the timing took one way to come, and a move
// takes the other to go.
func newArrival(rtt time.Duration) arrival {
	return arrival{mean: -rtt, spread: time.Millisecond + min(rtt/20, 15*time.Millisecond)}
}

func (a *arrival) margin() time.Duration { return minMargin + marginSpreads*a.spread }

func (a *arrival) target() time.Duration { return a.mean - a.margin() }

func (a *arrival) sample(offset, period time.Duration) {
	if a.samples++; a.samples == 1 {
		a.mean = offset
		return
	}
	miss, usual := offset-a.mean, a.margin()
	if a.shifted(offset, usual, period) {
		a.mean, a.outliers, a.samples = a.mildest, 0, min(a.samples, meanSamples/4)
		return
	}
	miss = min(max(miss, -usual), usual)
	a.mean += miss / time.Duration(min(a.samples, meanSamples))
	a.spread += (miss.Abs() - a.spread) / time.Duration(min(4*a.samples, spreadSamples))
}

// shifted counts outliers. Two that are late by more than half a tick are enough, since
// each further one costs the player a move.
func (a *arrival) shifted(offset, usual, period time.Duration) bool {
	switch miss := offset - a.mean; {
	case miss.Abs() <= usual:
		a.outliers = 0
	case miss < 0 && a.outliers < 0:
		a.outliers, a.mildest = a.outliers-1, max(a.mildest, offset)
	case miss > 0 && a.outliers > 0:
		a.outliers, a.mildest = a.outliers+1, min(a.mildest, offset)
	default:
		a.outliers, a.mildest = int(miss/miss.Abs()), offset
	}
	return max(a.outliers, -a.outliers) >= shiftSamples || a.outliers <= -2 && a.target()-a.mildest > period/2
}
