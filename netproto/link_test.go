package netproto

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const ms = time.Millisecond

// A pair is both ends of a session, on a virtual clock.
type pair struct {
	t              *testing.T
	now            time.Time
	client, server *Link
}

func newPair(t *testing.T) *pair {
	now := time.Unix(1000, 0)
	return &pair{t, now, NewLink(now, ClientSide, 7, Key{1}), NewLink(now, ServerSide, 7, Key{1})}
}

func (p *pair) wait(d time.Duration) { p.now = p.now.Add(d) }
func (p *pair) pack() []byte         { return p.client.Pack(p.now, 0) }

func (p *pair) receive(l *Link, datagram []byte) Received {
	r, err := l.Receive(p.now, datagram)
	require.NoError(p.t, err)
	return r
}

// send delivers the client's next datagram, and returns its items.
func (p *pair) send() []Message { return p.receive(p.server, p.pack()).Items }

// ack delivers the server's next datagram, and returns the outcomes that it settles.
func (p *pair) ack() map[Seq]Outcome {
	outcomes := map[Seq]Outcome{}
	for _, fate := range p.receive(p.client, p.server.Pack(p.now, 0)).Fates {
		outcomes[fate.Seq] = fate.Outcome
	}
	return outcomes
}

func (p *pair) measure(rtt time.Duration) {
	datagram := p.pack()
	p.wait(rtt)
	p.receive(p.server, datagram)
	p.ack()
}

func TestEveryBitIsSigned(t *testing.T) {
	p := newPair(t)
	datagram := p.client.PackOnly(p.now, 0, &Echo{Nonce: 5})
	for bit := range 8 * len(datagram) {
		changed := slices.Clone(datagram)
		changed[bit/8] ^= 1 << (bit % 8)
		for _, forged := range [][]byte{changed, datagram[:bit/8]} {
			_, err := p.server.Receive(p.now, forged)
			require.ErrorIs(t, err, ErrUnsigned)
		}
	}
	assert.Equal(t, []Message{&Echo{Nonce: 5}}, p.receive(p.server, datagram).Items, "forgeries used up nothing")
}

func TestADatagramOpensOnlyForItsOwnPeer(t *testing.T) {
	p := newPair(t)
	for name, other := range map[string]*Link{
		"reflected":       p.client,
		"another key":     NewLink(p.now, ServerSide, 7, Key{2}),
		"another session": NewLink(p.now, ServerSide, 8, Key{1}),
	} {
		_, err := other.Receive(p.now, p.pack())
		assert.ErrorIs(t, err, ErrUnsigned, name)
	}
}

func TestSessionOfKnowsThePossibleSizes(t *testing.T) {
	for size, want := range map[int]bool{0: false, 23: false, 24: true, 1200: true, 1201: false} {
		_, ok := SessionOf(make([]byte, size))
		assert.Equal(t, want, ok, size)
	}
}

func TestOvertakenDatagramsCountOnceAndAncientOnesNever(t *testing.T) {
	p := newPair(t)
	var sent [][]byte
	for range 65 {
		sent = append(sent, p.pack())
	}
	assert.True(t, p.receive(p.server, sent[64]).Newest)
	assert.False(t, p.receive(p.server, sent[1]).Newest)
	for _, i := range []int{64, 1, 0} {
		_, err := p.server.Receive(p.now, sent[i])
		assert.ErrorIs(t, err, ErrReplayed, i)
	}
}

func TestAMalformedItemIsThePeersFault(t *testing.T) {
	for _, items := range [][]byte{{0}, {0, 0}, {0, 2, byte(kindGoodbye)}, {0x80, 1, 0, 0}, {0, 1, byte(kindEcho)}} {
		p := newPair(t)
		header, _ := p.client.begin(0, 0)
		_, err := p.server.Receive(p.now, p.client.sign(append(header, items...)))
		require.Error(t, err)
		assert.NotErrorIs(t, err, ErrUnsigned)
	}
}

func TestAnUnknownItemIsSkippedAndAcknowledged(t *testing.T) {
	p := newPair(t)
	header, _ := p.client.begin(0, 0)
	r := p.receive(p.server, p.client.sign(appendItem(append(header, 0x80, 2, 0, 0, 0, 1, 255, 9), 0, &Goodbye{})))
	assert.Equal(t, []Message{&Goodbye{}}, r.Items)
	assert.True(t, r.Urgent)
}

func TestAPingIsLongEnoughToDrawAChallenge(t *testing.T) {
	p := newPair(t)
	assert.Len(t, p.client.PackOnly(p.now, 0, &Ping{}), len(p.server.PackOnly(p.now, 0, &Challenge{})))
}

func TestAFateHasItsPathAndAge(t *testing.T) {
	p := newPair(t)
	p.receive(p.server, p.client.Pack(p.now, 2))
	p.wait(40 * ms)
	assert.Equal(t, []Fate{{Seq: 1, Path: 2, Age: 40 * ms, Outcome: Delivered}}, p.receive(p.client, p.server.Pack(p.now, 0)).Fates)
	assert.Empty(t, p.ack(), "each is told once")
}

func TestADatagramIsDroppedOnlyOnceWellOvertaken(t *testing.T) {
	p := newPair(t)
	p.pack()
	slow := p.pack()
	p.wait(10 * ms)
	p.send()
	assert.Equal(t, map[Seq]Outcome{3: Delivered}, p.ack())
	p.receive(p.server, slow)
	p.wait(100 * ms)
	p.send()
	assert.Equal(t, map[Seq]Outcome{1: Dropped, 2: Delivered, 4: Delivered}, p.ack())
}

func TestDatagramsBehindTheAcksAreUnreported(t *testing.T) {
	p := newPair(t)
	for range ackWindow + 1 {
		p.send()
	}
	outcomes := p.ack()
	assert.Len(t, outcomes, ackWindow+1)
	assert.Equal(t, Unreported, outcomes[1])
	assert.Equal(t, Delivered, outcomes[2])
}

func TestAcksForNothingSentAreIgnored(t *testing.T) {
	p := newPair(t)
	p.pack()
	for i, h := range []header{{}, {ack: 1}, {ack: 0, ackBits: 1}, {ack: 2, ackBits: 3}} {
		h.session, h.seq = 7, Seq(i+1)
		assert.Empty(t, p.receive(p.client, p.server.sign(h.append(nil))).Fates)
	}
	assert.False(t, p.client.Measured())
}

func TestAcksGoOnPast65536(t *testing.T) {
	p := newPair(t)
	first := p.pack()
	p.receive(p.server, first)
	for seq := Seq(2); seq < 65_530; seq++ {
		p.pack()
		if seq%200 == 0 {
			p.measure(20 * ms)
			seq++
		}
	}
	p.measure(20 * ms)
	for seq := Seq(65_531); seq < 65_550; seq += 2 {
		p.pack()
		p.wait(100 * ms)
		p.send()
		outcomes := p.ack()
		require.Equal(t, Dropped, outcomes[seq])
		require.Equal(t, Delivered, outcomes[seq+1])
	}
	_, err := p.server.Receive(p.now, first)
	assert.ErrorIs(t, err, ErrReplayed)
}

func TestTheRoundTripLeavesOutTheTimeThatAnAckWasHeld(t *testing.T) {
	p := newPair(t)
	assert.Equal(t, 2*time.Second, p.client.RTT())
	datagram := p.pack()
	p.wait(20 * ms)
	p.receive(p.server, datagram)
	p.wait(500 * ms)
	reply := p.server.Pack(p.now, 0)
	p.wait(20 * ms)
	p.receive(p.client, reply)
	assert.True(t, p.client.Measured())
	assert.Equal(t, 40*ms, p.client.RTT())
	assert.Zero(t, p.client.Jitter())
}

func TestAnAckHeldTooLongToSayGivesNoRoundTrip(t *testing.T) {
	p := newPair(t)
	p.send()
	p.wait(10 * time.Second)
	assert.Equal(t, map[Seq]Outcome{1: Delivered}, p.ack())
	assert.False(t, p.client.Measured())
}
