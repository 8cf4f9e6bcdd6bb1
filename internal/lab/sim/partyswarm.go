package sim

import (
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
)

// healTime is how long a party has to come together once a fault is over.
const healTime = 10 * time.Second

// partySwarm plays a party through faults of its hosts and guests, one or two at a time. After
// each, there must be one server with everybody on it.
func partySwarm(seed uint64, length time.Duration) error {
	s, err := newSwarm(seed)
	if err != nil {
		return err
	}
	enter := &player.Create{Room: "party", OrJoin: true, Settings: s.settings()}
	enter.Settings.Map = game.DefaultMap().Name() // which has a seat for everyone
	for i := range 3 + s.random.IntN(3) {
		m := s.AddMachine(fmt.Sprint("player ", i), pick(s.random, []Profile{LAN, LAN, Broadband, Wifi}))
		if i == 0 {
			m.Host(enter)
		} else {
			m.Join(s.Machines[0], enter)
		}
		s.Run(time.Second)
	}
	for s.now < length && s.Err() == nil {
		s.Run(2*time.Second + s.upTo(3*time.Second))
		lasts := s.partyFault(pick(s.random, append(s.Hosts(), pick(s.random, s.Machines))), true)
		if s.random.IntN(3) == 0 {
			s.Run(s.upTo(6 * time.Second))
			lasts = max(lasts, s.partyFault(pick(s.random, s.Machines), false))
		}
		s.Run(lasts + healTime)
		s.auditParty()
		for _, m := range s.Machines {
			if m.Member == nil && s.Err() == nil {
				m.Join(s.Hosts()[0], enter)
			}
		}
	}
	if s.Err() != nil {
		return fmt.Errorf("seed %d, in a party: %w", seed, s.Err())
	}
	return nil
}

// partyFault does something to a machine, and returns how long that lasts. Only one fault at a
// time may end a program, or the host and both its heirs could go together.
func (s *swarm) partyFault(m *Machine, mayEnd bool) time.Duration {
	d := s.upTo(longestFault)
	faults := []func(){
		func() { m.Cut(d) },
		func() { m.Unplug(d) },
		func() { m.Sleep(d, SleepClock(s.random.IntN(2) == 0)) },
	}
	if mayEnd {
		faults = append(faults, m.Quit, m.Kill)
	}
	if m.Member != nil {
		pick(s.random, faults)()
	}
	return d
}

// Hosts returns the machines that serve a party.
func (w *World) Hosts() []*Machine {
	return slices.DeleteFunc(slices.Clone(w.Machines), func(m *Machine) bool { return m.Member == nil || !m.Member.Hosting() })
}

// auditParty checks a party whose network has healed.
func (w *World) auditParty() {
	hosts := w.Hosts()
	if len(hosts) != 1 {
		w.fail("the party has %d servers", len(hosts))
		return
	}
	for _, m := range w.Machines {
		if m.Member == nil {
			continue
		}
		switch v := m.View(); {
		case v.Status != player.Online || v.Room == nil || m.at != hosts[0]:
			w.fail("%s is not in the room of the host, %s: its server is %s's, and its error %v", m.Name, hosts[0].Name, m.at.Name, v.Err)
		case m.Announcing != (m == hosts[0]):
			w.fail("%s is wrongly in LAN lists, or missing from them", m.Name)
		case v.Link.Desyncs > 0:
			w.fail("%s had %d desyncs", m.Name, v.Link.Desyncs)
		case v.Match != nil && m.Now().Sub(v.Match.ConfirmedAt) > healTime/2:
			w.fail("%s has confirmed nothing since tick %d", m.Name, v.Match.State.Tick)
		}
	}
}
