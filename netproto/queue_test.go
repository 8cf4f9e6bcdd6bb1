package netproto

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func echo(n uint32) Message { return &Echo{Nonce: n} }

func TestQuickestGoesInEveryDatagramUntilAnyIsAcknowledged(t *testing.T) {
	p := newPair(t)
	p.client.Queue(Quickest, echo(1))
	assert.Equal(t, []Message{echo(1)}, p.send())
	assert.Equal(t, []Message{echo(1)}, p.send())
	p.pack()
	p.ack()
	assert.Empty(t, p.send())
	assert.False(t, p.client.Holds(Quickest))
}

func TestAnAckForADatagramWithoutTheItemDeliversNothing(t *testing.T) {
	p := newPair(t)
	p.client.Queue(Quickest, echo(1))
	p.pack()
	assert.Equal(t, []Message{&Ping{}}, p.receive(p.server, p.client.PackOnly(p.now, 0, &Ping{})).Items)
	p.pack()
	p.ack()
	assert.Equal(t, []Message{echo(1)}, p.send())
}

func TestCurrentStateGoesAgainOnlyIfLostAndStillTheNewest(t *testing.T) {
	p := newPair(t)
	lose := func(loss uint16) {
		p.client.Queue(CurrentState, &Quality{Loss: loss})
		p.pack()
		p.wait(100 * ms)
	}
	lose(1)
	lose(2)
	assert.Empty(t, p.send(), "nothing is known to be lost yet")
	p.ack()
	assert.Equal(t, []Message{&Quality{Loss: 2}}, p.send())
	p.ack()
	assert.False(t, p.client.Holds(CurrentState))
}

func TestCurrentStateOutlastsALongOutage(t *testing.T) {
	p := newPair(t)
	p.client.Queue(CurrentState, &Quality{Loss: 1})
	for range tracked + 10 {
		p.pack()
		p.wait(40 * ms)
	}
	p.send()
	p.ack()
	assert.Equal(t, []Message{&Quality{Loss: 1}}, p.send())
}

func TestGuaranteedGoesAgainAfterTwiceTheRoundTripAndIsHandledOnce(t *testing.T) {
	for rtt, resend := range map[time.Duration]time.Duration{0: minResend, 80 * ms: 160 * ms, 1500 * ms: 3 * time.Second} {
		p := newPair(t)
		p.measure(rtt)
		p.client.Queue(Guaranteed, echo(1))
		assert.Equal(t, []Message{echo(1)}, p.send())
		assert.Equal(t, p.now.Add(resend), p.client.ResendAt())

		p.wait(resend - 1)
		assert.False(t, p.receive(p.server, p.pack()).Urgent)
		p.wait(1)
		again := p.receive(p.server, p.pack())
		assert.True(t, again.Urgent, "the copy asks for an ack")
		assert.Empty(t, again.Items)

		p.ack()
		assert.Zero(t, p.client.ResendAt())
	}
}

func TestUnguaranteedGoesOnce(t *testing.T) {
	p := newPair(t)
	p.client.Queue(Unguaranteed, echo(1))
	assert.Equal(t, []Message{echo(1)}, p.send())
	assert.Empty(t, p.send())
}

func TestDatagramsFillInOrderOfPolicyAndTheRestWaits(t *testing.T) {
	p := newPair(t)
	large := &Tunnel{Datagram: make([]byte, 1150)}
	p.client.Queue(Unguaranteed, large)
	for _, policy := range []Policy{Unguaranteed, Guaranteed, Quickest} {
		p.client.Queue(policy, echo(uint32(policy)))
	}
	p.client.Queue(CurrentState, &Quality{})
	assert.Equal(t, []Message{echo(0), &Quality{}, echo(2), echo(3)}, p.send())
	assert.Equal(t, []Message{echo(0), large}, p.send())
}

func TestAnItemTooLargeForAnyDatagramIsLetGo(t *testing.T) {
	p := newPair(t)
	p.client.Queue(Quickest, &Tunnel{Datagram: make([]byte, MaxDatagram)})
	assert.Empty(t, p.send())
	assert.False(t, p.client.Holds(Quickest))
}

func TestWithdrawnItemsDoNotGo(t *testing.T) {
	p := newPair(t)
	p.client.Queue(Quickest, echo(1))
	p.client.Queue(Quickest, &Goodbye{})
	p.client.Withdraw(func(m Message) bool { return m.kind() == kindEcho })
	assert.Equal(t, []Message{&Goodbye{}}, p.send())
}

func TestTheQueueIsBounded(t *testing.T) {
	for policy, most := range map[Policy]int{Quickest: maxQueued, Guaranteed: maxGuaranteedSpan} {
		p := newPair(t)
		for range most {
			require.True(t, p.client.Queue(policy, echo(1)))
		}
		assert.False(t, p.client.Queue(policy, echo(1)))
	}
}

// A road carries datagrams one way, in half the round trip and up to jitter more.
type road struct {
	generator
	rtt, jitter time.Duration
	faults      int // percent lost, and percent doubled
	travelling  []traveller
}

type traveller struct {
	arrives time.Time
	data    []byte
}

func (r *road) carry(now time.Time, from, to *Link) (items []Message) {
	data := from.Pack(now, 0)
	for _, chance := range []int{100 - r.faults, r.faults} {
		if r.IntN(100) < chance {
			r.travelling = append(r.travelling, traveller{now.Add(r.rtt/2 + roll(r.generator, r.jitter)), data})
		}
	}
	r.travelling = slices.DeleteFunc(r.travelling, func(t traveller) bool {
		if t.arrives.After(now) {
			return false
		}
		received, _ := to.Receive(now, t.data) // duplicates fail, as they should
		items = append(items, received.Items...)
		return true
	})
	return items
}

// exchange sends guaranteed items for a minute, and returns those sent and those handled.
func (p *pair) exchange(out road) (sent, handled []uint32) {
	back := out
	for step := range uint32(1200) {
		if step < 400 && step%4 == 0 && p.client.Queue(Guaranteed, echo(step)) {
			sent = append(sent, step)
		}
		for _, m := range out.carry(p.now, p.client, p.server) {
			handled = append(handled, m.(*Echo).Nonce)
		}
		back.carry(p.now, p.server, p.client)
		p.wait(50 * ms)
	}
	return sent, handled
}

func TestALinkOf1500msIsMeasuredAndLosesNothing(t *testing.T) {
	p := newPair(t)
	sent, handled := p.exchange(road{generator: newGenerator(0), rtt: 1500 * ms})
	assert.Len(t, sent, 100)
	assert.Equal(t, sent, handled)
	assert.InDelta(t, 1500*ms, p.client.RTT(), float64(10*ms))
	assert.False(t, p.client.Holds(Guaranteed))
}

func TestGuaranteedItemsArriveExactlyOnceOnATerribleLink(t *testing.T) {
	for seed := range uint64(10) {
		p := newPair(t)
		sent, handled := p.exchange(road{generator: newGenerator(seed), rtt: time.Second, jitter: 300 * ms, faults: 25})
		require.Greater(t, len(sent), maxGuaranteedSpan, "seed %d", seed)
		assert.ElementsMatch(t, sent, handled, "seed %d", seed)
		assert.Greater(t, p.client.Jitter(), 20*ms)
	}
}
