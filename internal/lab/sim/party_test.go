package sim

import (
	"bytes"
	"encoding/base64"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

func enterDen() *player.Create {
	settings := endless()
	settings.Fill = 5
	return &player.Create{Room: "den", OrJoin: true, Password: "sesame", Settings: settings}
}

// newParty has the first of the names host the others in an endless arena with bots.
func newParty(t *testing.T, names ...string) (story, []*Machine) {
	t.Helper()
	s := newStory(t, host.Options{})
	for i, name := range names {
		if m := s.AddMachine(name, LAN); i == 0 {
			m.Host(enterDen())
		} else {
			m.Join(s.Machines[0], enterDen())
		}
		s.Run(200 * ms)
	}
	s.allSteer(10*second, s.Machines...)
	return s, s.Machines
}

func (s story) allSteer(within time.Duration, machines ...*Machine) {
	s.t.Helper()
	for _, m := range machines {
		s.until(m.Name+" steers", within, func() bool { return steering(m.Client) })
	}
}

func (s story) hostedBy(m *Machine) {
	s.t.Helper()
	s.auditParty()
	require.NoError(s.t, s.Err())
	require.Equal(s.t, m.Name, s.Hosts()[0].Name)
}

func (m *Machine) serverTick() game.Tick {
	for state := range m.Server.Host.Matches() {
		return state.Tick
	}
	return 0
}

func TestThePartyOutlivesItsHost(t *testing.T) {
	for name, c := range map[string]struct {
		fault     func(*Machine)
		pause     time.Duration
		ticksLost game.Tick
	}{
		"quit":      {(*Machine).Quit, 2 * second, 0},
		"killed":    {(*Machine).Kill, 8 * second, 1},
		"unplugged": {func(m *Machine) { m.Unplug(time.Hour) }, 8 * second, 1},
		"asleep":    {func(m *Machine) { m.Sleep(time.Hour, ClockStands) }, 8 * second, 1},
	} {
		t.Run(name, func(t *testing.T) {
			s, all := newParty(t, "ada", "bob", "cy", "dee")
			ada, bob, cy, dee := all[0], all[1], all[2], all[3]
			dee.Send(&player.Sit{Party: lobby.Party{Watch: true}})
			s.Run(second)
			cy.Send(&player.Say{Text: "hello"})
			s.Run(second)
			before, last := room(cy.Client), ada.serverTick()

			c.fault(ada)
			s.until("bob serves", c.pause, bob.Member.Hosting)
			assert.InDelta(t, float64(last), float64(bob.serverTick()), float64(c.ticksLost))
			s.Run(c.pause)
			for _, m := range all[1:] {
				assert.Same(t, bob, m.at)
				assert.Greater(t, m.View().Match.State.Tick, last+1)
				assert.Less(t, report(m.Client).LongestPause, c.pause.Milliseconds())
				assert.Equal(t, 1, report(m.Client).Matches)
				assert.Zero(t, report(m.Client).Takeovers+report(m.Client).Desyncs)
			}
			t.Logf("the pause was %d ms", report(cy.Client).LongestPause)
			assert.True(t, bob.Announcing)
			assert.Equal(t, before.Occupants, room(cy.Client).Occupants, "players, bots and standings")
			assert.Empty(t, room(dee.Client).Seats)

			late := s.AddMachine("eve", LAN)
			late.Join(bob, enterDen())
			s.Run(second)
			assert.Equal(t, "hello", room(late.Client).Chat[0].Text)
		})
	}
}

func TestGuestsSeeWhatIsHappening(t *testing.T) {
	s, all := newParty(t, "ada", "bob", "cy")
	cy := all[2]
	assert.Equal(t, player.Party{Host: "ada", Heir: "bob"}, cy.View().Party)
	all[0].Cut(time.Hour)
	s.Run(2100 * ms)
	by := cy.View().Party.TakeoverBy
	s.until("a countdown to the next tick", by.Sub(cy.Now()), func() bool { return !cy.View().Party.ResumesAt.IsZero() })
	s.Run(second / 2)
	v := cy.View()
	assert.Equal(t, "bob", v.Party.Host)
	s.Run(v.Party.ResumesAt.Sub(cy.Now()) + 200*ms)
	assert.Equal(t, v.Match.State.Tick+2, cy.View().Match.Tick-1)
	assert.Equal(t, player.Party{Host: "bob", Heir: "cy"}, cy.View().Party)
}

func TestAHostThatComesBackIsAGuestInItsOldSeat(t *testing.T) {
	for name, c := range map[string]struct {
		names []string
		fault func(*Machine)
	}{
		"unplugged":       {[]string{"ada", "bob", "cy"}, func(m *Machine) { m.Unplug(12 * second) }},
		"asleep":          {[]string{"ada", "bob", "cy"}, func(m *Machine) { m.Sleep(12*second, ClockRuns) }},
		"asleep, of two":  {[]string{"ada", "bob"}, func(m *Machine) { m.Sleep(12*second, ClockStands) }},
		"killed, and run": {[]string{"ada", "bob"}, (*Machine).Kill},
	} {
		t.Run(name, func(t *testing.T) {
			s, all := newParty(t, c.names...)
			ada, bob := all[0], all[1]
			before := room(ada.Client)
			c.fault(ada)
			s.Run(12 * second)
			assert.Less(t, report(bob.Client).LongestPause, int64(8000))
			m := bob.View().Match
			assert.True(t, m.State.Snake(before.Seats[0]).StandIn(m.Tick))
			if ada.Member == nil {
				ada.Join(bob, enterDen())
			}
			s.until("ada is bob's guest", 5*second, func() bool { return ada.at == bob })
			s.Run(second)
			s.allSteer(5*second, ada)
			s.hostedBy(bob)
			assert.Equal(t, before.Seats, room(ada.Client).Seats)
			assert.Len(t, room(ada.Client).Members, len(all))
			assert.Equal(t, 1, report(ada.Client).Matches)
		})
	}
}

func TestAHostThatIsBackAfterItsSeatHasLapsedJoinsAgain(t *testing.T) {
	s := newStory(t, host.Options{})
	ada, bob := s.AddMachine("ada", LAN), s.AddMachine("bob", LAN)
	ada.NeverReady, bob.NeverReady = true, true
	ada.Host(&player.Create{Room: "den", Settings: endless()})
	s.Run(second)
	bob.Join(ada, &player.Join{Room: "den"})
	s.Run(second)
	ada.Sleep(90*second, ClockStands)
	s.Run(89 * second)
	assert.Len(t, room(bob.Client).Members, 1)
	s.Run(6 * second)
	s.hostedBy(bob)
	assert.Len(t, room(bob.Client).Members, 2)
}

func TestItWorksAgainWhenTheNewHostLeaves(t *testing.T) {
	s, all := newParty(t, "ada", "bob", "cy", "dee")
	for i, leave := range []func(*Machine){(*Machine).Quit, (*Machine).Kill, (*Machine).Quit} {
		leave(all[i])
		s.Run(8 * second)
		s.hostedBy(all[i+1])
	}
	assert.Equal(t, 1, report(all[3].Client).Matches)
}

func TestTheSecondHeirServesIfTheFirstGoesWithTheHost(t *testing.T) {
	s, all := newParty(t, "ada", "bob", "cy", "dee")
	all[0].Kill()
	all[1].Cut(10 * second)
	s.Run(20 * second)
	s.hostedBy(all[2])
	assert.Less(t, report(all[3].Client).LongestPause, int64(8000))
}

func TestHeirsWhoWereCutOffFromEachOtherComeTogether(t *testing.T) {
	s, all := newParty(t, "ada", "bob", "cy")
	all[0].Kill()
	all[1].Cut(10 * second)
	s.Run(9 * second)
	require.Len(t, s.Hosts(), 2)
	s.Run(5 * second)
	s.hostedBy(all[2])
}

func TestAGuestWhoseLinkDropsTakesNobodyAlong(t *testing.T) {
	for name, c := range map[string]struct {
		names []string
		drop  func(all []*Machine)
	}{
		"the heir":             {[]string{"ada", "bob", "cy"}, func(all []*Machine) { all[1].Cut(10 * second) }},
		"the heir, asleep":     {[]string{"ada", "bob"}, func(all []*Machine) { all[1].Sleep(10*second, ClockRuns) }},
		"the only guest":       {[]string{"ada", "bob"}, func(all []*Machine) { all[1].Unplug(10 * second) }},
		"the heir and another": {[]string{"ada", "bob", "cy", "dee"}, func(all []*Machine) { all[1].Cut(10 * second); all[3].Cut(10 * second) }},
	} {
		t.Run(name, func(t *testing.T) {
			s, all := newParty(t, c.names...)
			seats := room(all[1].Client).Seats
			c.drop(all)
			s.Run(17 * second)
			s.hostedBy(all[0])
			assert.Less(t, report(all[0].Client).LongestPause, int64(300))
			assert.Equal(t, seats, room(all[1].Client).Seats)
		})
	}
}

func TestThoseWhoCannotFollowAreToldWhereTheGameWent(t *testing.T) {
	s, all := newParty(t, "ada")
	old, far, bob := s.AddMachine("old", LAN), s.AddMachine("far", Far), s.AddMachine("bob", LAN)
	old.Released, far.Outside = true, true
	for _, m := range s.Machines[1:] {
		m.Join(all[0], enterDen())
		s.Run(2 * second)
	}
	seats := room(old.Client).Seats
	all[0].Quit()
	s.Run(2 * second)
	assert.ErrorContains(t, old.View().Err, "moved to bob, who hosts it at 198.18.0.3:7777; connect there")
	assert.ErrorContains(t, far.View().Err, "moved to bob, who hosts it at 198.18.0.3:7777 on their own network")

	old.Kill()
	old.Join(bob, enterDen())
	s.Run(second)
	assert.Equal(t, seats, room(old.Client).Seats)
	assert.Len(t, room(old.Client).Members, 3, "only a seat that can be taken again is held")
}

func TestAWillHasNoSecretAndCarriesEveryRoom(t *testing.T) {
	s, all := newParty(t, "ada", "bob", "cy")
	ada, bob := all[0], all[1]
	dee := s.AddMachine("dee", LAN)
	dee.Join(ada, &player.Create{Room: "attic", Password: "hidden", Settings: enterDen().Settings})
	dee.Send(&player.Say{Text: "a private word"})
	s.allSteer(10*second, dee)

	will := bob.Player.Succession(bob.Now()).Will
	has := func(secret []byte) bool {
		return bytes.Contains(will, []byte(base64.StdEncoding.EncodeToString(secret)))
	}
	for _, m := range s.Machines {
		token, _ := m.Player.Token()
		assert.False(t, has(token[:]), "%s's token", m.Name)
	}
	assert.True(t, has([]byte(invite.SecretFor("sesame").Password())), "what every member of the room has")
	assert.False(t, has([]byte("sesame")) || has([]byte("hidden")) || has([]byte(invite.SecretFor("hidden").Password())))
	assert.False(t, has(netproto.Append(nil, &netproto.Chat{Line: room(dee.Client).Chat[0].Line})[2:]))

	last := dee.View().Match.State.Tick
	ada.Kill()
	s.until("dee has moved", 8*second, func() bool { return dee.at == bob })
	s.Run(second / 2)
	assert.InDelta(t, float64(last), float64(dee.View().Match.State.Tick), 5)
	s.Run(3 * second)
	s.hostedBy(bob)
}
