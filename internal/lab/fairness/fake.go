package fairness

import "time"

// A Fake is a way for the second side to pretend to more lag than it has, in the hope of mercy.
type Fake string

// The fakes. Any other value is honest play.
const (
	// FakeAcks reads the frames at once, but acknowledges them late.
	FakeAcks Fake = "acks"
	// FakeMoves holds back all that the client sends.
	FakeMoves Fake = "moves"
)

// fakedLag is that of the link far.
const fakedLag = 200 * time.Millisecond

func (f Fake) apply(p *person) {
	switch f {
	case FakeAcks:
		// To the server, a client that is handed everything late is one that acknowledges late.
		p.client.Link.DownDelay, p.peeks = fakedLag, true
	case FakeMoves:
		p.client.Link.HoldBack = func() time.Duration { return fakedLag }
	}
}
