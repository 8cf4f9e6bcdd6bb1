package tournament

import (
	"math"

	"github.com/snakewire/snakewire/internal/lab/series"
)

const (
	// meanRating is where a server's players start too.
	meanRating = 1000
	// eloScale turns log odds into Elo points: 400 more is odds of ten to one.
	eloScale = 400 / math.Ln10
	// maxSteps is far more than the fit takes to come within tolerance.
	maxSteps, tolerance = 200, 1e-9
)

// pairs counts each game as a result for every two entrants in it.
type pairs struct {
	// points[i][j] is how often i placed above j, where a shared place is a half.
	points matrix
	// weight is what one such result is worth. A game's pairs are not independent, since one early
	// death loses to everyone: among equals, a place varies (players+1)/3 times as much as if they were.
	weight float64
}

func newPairs(entrants, players int) pairs {
	return pairs{newMatrix(entrants), 3 / float64(players+1)}
}

func (p pairs) add(g series.Game) {
	for _, a := range g.Seats {
		for _, b := range g.Seats {
			if a.Place < b.Place {
				p.points[a.Entrant][b.Entrant]++
			} else if a.Place == b.Place && a.Entrant != b.Entrant {
				p.points[a.Entrant][b.Entrant] += 0.5
			}
		}
	}
}

// A rating is in Elo points. Its margin is half of its 95% interval.
type rating struct{ value, margin float64 }

// rate fits a Bradley-Terry model by Newton's method. The curvature of the likelihood, which
// that method needs, gives the margins too.
func (p pairs) rate() []rating {
	n := len(p.points)
	strengths := make([]float64, n)
	var covariance matrix
	for range maxSteps {
		slope, curvature := p.derivatives(strengths)
		covariance = curvature.centredInverse()
		step, longest := make([]float64, n), 0.0
		for i := range n {
			for j := range n {
				step[i] += covariance[i][j] * slope[j]
			}
			longest = max(longest, math.Abs(step[i]))
		}
		for i := range n {
			strengths[i] += step[i] / max(1, longest) // a long step can overshoot
		}
		if longest < tolerance {
			break
		}
	}
	ratings := make([]rating, n)
	for i := range n {
		ratings[i] = rating{meanRating + eloScale*strengths[i], series.Z95 * eloScale * math.Sqrt(covariance[i][i])}
	}
	return ratings
}

// derivatives are those of the log likelihood, the second with its sign changed. Each entrant is
// given one drawn game, shared among its opponents, or one that never lost would have no finite rating.
func (p pairs) derivatives(strengths []float64) (slope []float64, curvature matrix) {
	n := len(strengths)
	prior := 0.5 / float64(n-1)
	slope, curvature = make([]float64, n), newMatrix(n)
	for i := range n {
		for j := range n {
			if i == j {
				continue
			}
			won, lost := p.weight*p.points[i][j]+prior, p.weight*p.points[j][i]+prior
			chance := 1 / (1 + math.Exp(strengths[j]-strengths[i]))
			slope[i] += won - (won+lost)*chance
			curvature[i][j] = -(won + lost) * chance * (1 - chance)
			curvature[i][i] -= curvature[i][j]
		}
	}
	return slope, curvature
}

// A matrix is square.
type matrix [][]float64

func newMatrix(n int) matrix {
	m := make(matrix, n)
	for i := range m {
		m[i] = make([]float64, n)
	}
	return m
}

// centredInverse inverts a curvature in place, for strengths whose mean is fixed. Only their
// differences matter, so it has no inverse as it stands; with 1/n added to each entry it has,
// and is positive definite, so Gauss-Jordan elimination needs no pivoting.
func (m matrix) centredInverse() matrix {
	m.addToAll(1 / float64(len(m)))
	for k, pivotRow := range m {
		pivot := pivotRow[k]
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] /= pivot
		}
		for i, row := range m {
			if factor := row[k]; i != k {
				row[k] = 0
				for j := range row {
					row[j] -= factor * pivotRow[j]
				}
			}
		}
	}
	m.addToAll(-1 / float64(len(m)))
	return m
}

func (m matrix) addToAll(x float64) {
	for _, row := range m {
		for j := range row {
			row[j] += x
		}
	}
}
