package sim

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

const (
	// faultEvery is the mean time between one client's faults.
	faultEvery = 8 * time.Second
	// longestFault keeps a few faults in a row within the time that a seat is held.
	longestFault = 10 * time.Second
	// recoveryTime is how long everything has to recover once the faults stop.
	recoveryTime = 30 * time.Second
	// The most that the host may hold for each client, and a player in all.
	hostBytesEach = 96 << 10
	playerBytes   = 256 << 10
)

// A swarm is one random world.
type swarm struct {
	*World
	random    *rand.Rand
	period    time.Duration
	rooms     []player.Command
	injecting bool
}

// Swarm plays random rooms on random links through random faults for a time, lets the
// links recover, and returns the first invariant that was broken. Every third seed also plays a party.
func Swarm(seed uint64, length time.Duration) error {
	if err := serverSwarm(seed, length); err != nil || seed%3 != 2 {
		return err
	}
	return partySwarm(seed, length)
}

func serverSwarm(seed uint64, length time.Duration) error {
	s, err := newSwarm(seed)
	if err != nil {
		return err
	}
	for i := range 2 + s.random.IntN(6) {
		s.After(s.upTo(length/4), func() { s.injectFaults(s.Add(fmt.Sprint("player ", i%3), s.profile(), pick(s.random, s.rooms))) })
	}
	for s.now < length && s.Err() == nil {
		s.Run(min(length-s.now, recoveryTime))
		s.auditMemory()
	}
	s.injecting = false
	for _, c := range s.Clients {
		c.Link.Loss, c.Link.Bursts = min(c.Link.Loss, Wifi.Loss), 0
	}
	s.Run(recoveryTime)
	s.auditEnd()
	if s.Err() != nil {
		return fmt.Errorf("seed %d: %w", seed, s.Err())
	}
	return nil
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (s *swarm) upTo(d time.Duration) time.Duration {
	return time.Duration(s.random.Int64N(int64(d) + 1))
}

func newSwarm(seed uint64) (*swarm, error) {
	s := &swarm{random: rand.New(rand.NewPCG(seed, 1)), injecting: true}
	s.period = pick(s.random, []time.Duration{tick.MinPeriod, tick.DefaultPeriod, tick.DefaultPeriod, tick.MaxPeriod})
	open := host.OpenRoom{Name: "open", Settings: s.settings(), Rotation: []lobby.Settings{s.settings()}}
	s.rooms = []player.Command{&player.Join{Room: open.Name}, &player.Create{Room: "own", OrJoin: true, Settings: s.settings()}}
	var err error
	s.World, err = New(seed, host.Options{LAN: s.random.IntN(4) == 0, Maps: assets.Maps(), OpenRooms: []host.OpenRoom{open}})
	return s, err
}

func (s *swarm) settings() lobby.Settings {
	r := s.random
	settings := lobby.DefaultSettings(pick(r, game.Modes()))
	settings.Period, settings.Pace, settings.Map = s.period, tick.Pace(r.IntN(2)), pick(r, assets.Maps()).Name()
	settings.Fill = r.IntN(5)
	rules := &settings.Rules
	rules.Rounds, rules.Teams = uint8(1+r.IntN(2)), pick(r, []uint8{0, 0, 2})
	rules.Wrap, rules.Hunger, rules.Pickups = r.IntN(2) == 0, r.IntN(3) == 0, r.IntN(2) == 0
	rules.Boost = r.IntN(3) == 0
	rules.TimeLimit = pick(r, []game.Tick{0, 100, 300})
	return settings
}

func (s *swarm) profile() Profile {
	p := pick(s.random, []Profile{LAN, Broadband, Wifi, Far, Awful})
	for _, a := range impairments {
		if s.random.IntN(6) == 0 {
			p = p.with(a)
		}
	}
	p.OutageEvery, p.RoamEvery = 0, 0 // the swarm injects its own, and stops them
	return p
}

// injectFaults gives a client one fault after another, while s.injecting is set.
func (s *swarm) injectFaults(c *Client) {
	s.After(s.upTo(2*faultEvery), func() {
		if s.injecting {
			if c.Player != nil {
				pick(s.random, s.faults(c))()
			}
			s.injectFaults(c)
		}
	})
}

func (s *swarm) faults(c *Client) []func() {
	link := c.Link
	return []func(){
		func() { link.Cut(s.upTo(longestFault)) },
		func() { c.Freeze(s.upTo(longestFault / 2)) },
		link.HangTCP,
		link.Roam,
		func() { link.NoUDP = !link.NoUDP },
		func() { link.RTT = time.Millisecond + s.upTo(600*time.Millisecond) },
		func() {
			c.Kill()
			s.After(s.upTo(longestFault/2), func() {
				c.Start()
				c.Send(pick(s.random, s.rooms)) // refused if its seat was still there
			})
		},
		func() {
			c.Send(&player.Leave{})
			c.Send(pick(s.random, s.rooms))
		},
		func() {
			c.Send(&player.Sit{Party: lobby.Party{Watch: s.random.IntN(3) == 0, Guests: make([]string, s.random.IntN(2))}})
		},
		func() {
			c.Send(&player.Pause{Paused: true})
			s.After(s.upTo(longestFault/2), func() { c.Send(&player.Pause{}) })
		},
		func() {
			c.Send(&player.Say{Text: "hello"})
			c.Do(func(now time.Time) { c.Player.Emote(now, 0, 1) })
		},
	}
}

func (s *swarm) auditMemory() {
	if size, most := footprint(s.Server.Host), (3+len(s.Clients))*hostBytesEach; size > most {
		s.fail("the host holds %d bytes, and the most is %d", size, most)
	}
	for _, c := range s.Clients {
		if size := footprint(c.Player); size > playerBytes {
			s.fail("%s holds %d bytes, and the most is %d", c.Name, size, playerBytes)
		}
	}
}

func (s *swarm) auditEnd() {
	if worst := s.Server.Host.Stats().WorstPastDue; worst > s.period/2 {
		s.fail("a tick was sealed %v past due, so one player's trouble paused the others", worst)
	}
	for i, c := range s.Clients {
		v := c.View()
		switch {
		case v.Status == player.Ended && c.welcomed:
			s.fail("client %d lost its session: %v", i, v.Err)
		case v.Link.Desyncs > 0:
			s.fail("client %d had %d desyncs", i, v.Link.Desyncs)
		case v.Match != nil && !v.Room.Paused && c.Now().Sub(v.Match.ConfirmedAt) > recoveryTime/6:
			s.fail("client %d has confirmed nothing since tick %d", i, v.Match.State.Tick)
		}
	}
}
