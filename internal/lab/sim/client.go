package sim

import (
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
)

// A Client drives a player.
type Client struct {
	process
	Name   string
	Link   *Link
	Player *player.Player // nil once killed
	// NoKeys stops the client from pressing keys, and NeverReady from getting ready.
	NoKeys, NeverReady bool
	// Tamper, if set, may change the body of each message that comes on TCP.
	Tamper func(body []byte) []byte
	// OnStep and OnConfirm, if set, follow each step of the client's clock and each confirmed frame.
	OnStep    func(game.Tick)
	OnConfirm func(*game.State)

	server    *Server  // where its datagrams go
	machine   *Machine // nil unless it is in a party
	index     int
	random    *rand.Rand
	boot      time.Time // its clock at the world's zero
	conns     map[player.ConnID]*endpoint
	timer     timer
	autoReady player.AutoReady
	revision  uint64
	step      game.Tick
	token     [16]byte
	welcomed  bool // since it was last started

	// reached is called once the client has confirmed goal ticks.
	confirmed, goal int
	reached         func()
}

// Add starts a client, which connects and then gives a command, unless that is nil.
func (w *World) Add(name string, p Profile, first player.Command) *Client {
	c := w.newClient(name, p)
	c.Start()
	if first != nil {
		c.Send(first)
	}
	return c
}

func (w *World) newClient(name string, p Profile) *Client {
	c := &Client{process: process{world: w}, Name: name, Link: newLink(w, p), server: w.Server, index: len(w.Clients), random: w.newRandom()}
	c.boot = epoch.Add(time.Duration(c.random.Int64N(int64(time.Hour))))
	c.timer = timer{world: w, fire: func() { c.Do(func(now time.Time) { c.Player.Advance(now) }) }}
	w.Clients = append(w.Clients, c)
	return c
}

// Start runs the program, with the token that it had when it was killed.
func (c *Client) Start() {
	c.conns, c.autoReady, c.welcomed = map[player.ConnID]*endpoint{}, player.AutoReady{}, false
	o := player.Options{Name: c.Name, Colour: game.Colours, Token: c.token, Recorder: auditor{c}, Without: c.world.Server.without}
	if c.machine != nil {
		c.machine.adjust(&o)
	}
	c.Player = player.New(c.Now(), o)
	c.Do(func(time.Time) {})
}

// Kill ends the program with no goodbye. The system closes its connections.
func (c *Client) Kill() {
	if c.welcomed {
		c.token, _ = c.Player.Token()
	}
	for _, id := range slices.Sorted(maps.Keys(c.conns)) {
		c.conns[id].close()
	}
	c.Player = nil
}

// Now returns the time on the client's own clock.
func (c *Client) Now() time.Time {
	return c.boot.Add(c.world.now - c.slept + time.Duration(float64(c.world.now)*c.Link.Drift))
}

// View returns what the client would draw.
func (c *Client) View() player.View { return c.Player.View(c.Now()) }

// Send gives a command.
func (c *Client) Send(command player.Command) {
	c.Do(func(now time.Time) { c.Player.Send(now, command) })
}

// Press presses a key for the player's own seat.
func (c *Client) Press(dir game.Dir) { c.Do(func(now time.Time) { c.Player.Press(now, 0, dir) }) }

// Do calls the player and carries out the effects.
func (c *Client) Do(call func(now time.Time)) {
	p := c.Player
	c.run(func() {
		if p == nil || p != c.Player {
			return
		}
		now := c.Now()
		call(now)
		c.afterCall(now)
		c.dispatch(p.TakeEffects())
		if wake := p.Wake(); !wake.IsZero() {
			c.timer.reset(time.Duration(float64(wake.Sub(now))/(1+c.Link.Drift)) + 1)
		}
	})
}

func (c *Client) afterCall(now time.Time) {
	p := c.Player
	if p.Revision() != c.revision && !c.NeverReady {
		command := c.autoReady.Next(p.Overview(now))
		if command != nil {
			p.Send(now, command)
		}
	}
	status, _ := p.Status()
	c.revision, c.welcomed = p.Revision(), c.welcomed || status == player.Online
	if step := p.Tick(); step != c.step {
		c.step = step
		c.planKey()
		if c.OnStep != nil && step != 0 {
			c.OnStep(step)
		}
	}
}

func (c *Client) dispatch(effects player.Effects) {
	if c.machine != nil {
		c.machine.route()
	}
	for _, data := range effects.Datagrams {
		from, server := host.Route{Remote: address(c.index, c.Link.udpGeneration)}, c.server
		c.Link.up.datagram(len(data), c.Link.udpGeneration, func() {
			server.Do(func(now time.Time) { server.Host.Datagram(now, from, data) })
		})
	}
	for _, id := range effects.Dials {
		c.dial(id)
	}
	for _, w := range effects.Writes {
		c.conns[w.Conn].out.write(w.Data)
	}
	for _, id := range effects.Closes {
		c.conns[id].close()
		delete(c.conns, id)
	}
}

func (c *Client) dial(id player.ConnID) {
	p := c.Player
	connected := func() { c.Do(func(now time.Time) { p.Connected(now, id) }) }
	ended := func(err error) { c.Do(func(now time.Time) { p.Closed(now, id, err) }) }
	var e *endpoint
	if m := c.machine; m != nil {
		m.dialled[id] = m.machineAt(p.Destination(id))
		e = m.connect(m.dialled[id], connected, ended)
	} else {
		e = c.Link.dial(connected, func(e *endpoint) { c.server.accept(e, host.Caller{Addr: address(c.index, 0).Addr()}) })
	}
	e.receive = func(body []byte) {
		if c.Tamper != nil {
			body = c.Tamper(body)
		}
		c.Do(func(now time.Time) { p.Receive(now, id, body) })
	}
	e.ended = ended
	c.conns[id] = e
}

func (c *Client) receiveDatagram(data []byte) {
	c.Do(func(now time.Time) { c.Player.Datagram(now, data) })
}
