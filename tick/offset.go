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

// An offsetEstimator estimates the clock offset at which moves arrive exactly when they are due.
// One slow packet barely moves it, and a lasting change moves it at once.
type offsetEstimator struct {
	mean     time.Duration
	spread   time.Duration // mean absolute deviation
	samples  int
	outliers int           // in a row; negative when they were late
	nearest  time.Duration // of those outliers
}

// newOffsetEstimator starts from the round trip: the timing took half of it to arrive,
// and a move takes the other half.
func newOffsetEstimator(rtt time.Duration) offsetEstimator {
	return offsetEstimator{mean: -rtt, spread: time.Millisecond + min(rtt/20, 15*time.Millisecond)}
}

func (e *offsetEstimator) margin() time.Duration { return minMargin + marginSpreads*e.spread }

func (e *offsetEstimator) target() time.Duration { return e.mean - e.margin() }

func (e *offsetEstimator) sample(offset, period time.Duration) {
	e.samples++
	if e.samples == 1 {
		e.mean = offset
		return
	}
	miss, usual := offset-e.mean, e.margin()
	if e.shifted(offset, usual, period) {
		e.mean, e.outliers, e.samples = e.nearest, 0, min(e.samples, meanSamples/4)
		return
	}
	miss = min(max(miss, -usual), usual)
	e.mean += miss / time.Duration(min(e.samples, meanSamples))
	e.spread += (miss.Abs() - e.spread) / time.Duration(min(4*e.samples, spreadSamples))
}

// shifted counts outliers. Two that are late by more than half a tick are enough, since
// each further one costs the player a move.
func (e *offsetEstimator) shifted(offset, usual, period time.Duration) bool {
	switch miss := offset - e.mean; {
	case miss.Abs() <= usual:
		e.outliers = 0
	case miss < 0 && e.outliers < 0:
		e.outliers, e.nearest = e.outliers-1, max(e.nearest, offset)
	case miss > 0 && e.outliers > 0:
		e.outliers, e.nearest = e.outliers+1, min(e.nearest, offset)
	default:
		e.outliers, e.nearest = int(miss/miss.Abs()), offset
	}
	return max(e.outliers, -e.outliers) >= shiftSamples || e.outliers <= -2 && e.target()-e.nearest > period/2
}
