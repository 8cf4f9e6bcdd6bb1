// Package client is the client's driver: it gives a player.Player its sockets and its timer.
// Nothing here waits for a screen, so moves go on when the terminal is stuck.
package client

import (
	"context"
	"crypto/tls"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/sys/alarm"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/netproto"
)

// Options say where to connect, and as whom.
type Options struct {
	// Address is HOST:PORT, as hostport.Parse returns it.
	Address string
	Name    string
	// Colour is the one preferred. game.Colours leaves it to the server.
	Colour uint8
	// Password is the server's.
	Password string
	// Certificate is the player's key. Without one, the player is a guest.
	Certificate *tls.Certificate
	// Verify checks the server's key at the first connection. Later ones must show the
	// same key. With nil, any key passes at first.
	Verify func(trust.Fingerprint) error
	// Ticket, if set, resumes the seat of a client that was killed. It stays the caller's to close.
	Ticket   *trust.Ticket
	Recorder player.Recorder
	// Bot, if set, steers the player's own seat. These three are as in a [Pilot].
	Bot       bots.Bot
	Confirmed bool
	OnProblem func(error)
	// Dial, if set, gives a connection that is already private, in place of TCP, TLS and UDP.
	// Such a client dials nothing else, so it cannot follow a room to another server.
	Dial func(context.Context) (net.Conn, error)
	// FrameWait, if set, lets Changed wait so long after a step for that tick's frame, so that
	// a screen draws one picture for the two.
	FrameWait time.Duration
	// Inherits says that the caller drives a party.Member if the server names heirs.
	Inherits bool
	// Runtime, if set, takes the place of GoRuntime. OnPanic does not cover reads on its goroutines.
	Runtime Runtime
	// OnPanic, if set, gets a panic on any of the client's goroutines, in place of a crash.
	OnPanic func(error)
}

// A Client is one session with a server. Its methods may be called from any goroutine.
type Client struct {
	options                        Options
	changed, stepped, tokenChanged wait.Signal
	revised                        wait.Signal // as changed, for a Pilot
	// session ends with the cause of the session's end, or with a panic.
	session context.Context
	end     context.CancelCauseFunc
	running sync.WaitGroup
	resumed bool

	mu        sync.Mutex
	player    *player.Player
	conns     map[player.ConnID]*conn
	pinnedKey *trust.Fingerprint
	udp       UDPConn
	udpPeer   netip.AddrPort
	alarm     alarm.Alarm
	calledAt  time.Time
	frameWait *time.Timer // nil without Options.FrameWait
	// These are the player's latest, kept to see when they change.
	main     player.ConnID
	token    netproto.Token
	revision uint64
	tick     game.Tick
}

// Connect returns once the server has welcomed the player, or else an error that is fit to
// show. The context ends only the wait.
func Connect(ctx context.Context, o Options) (*Client, error) {
	c := &Client{options: o, conns: map[player.ConnID]*conn{}}
	c.changed, c.stepped, c.tokenChanged, c.revised = wait.NewSignal(), wait.NewSignal(), wait.NewSignal(), wait.NewSignal()
	c.session, c.end = context.WithCancelCause(context.Background())
	if o.Runtime == nil {
		c.options.Runtime = GoRuntime{}
	}
	if o.OnPanic != nil {
		c.options.OnPanic = func(err error) {
			c.end(err)
			o.OnPanic(err)
		}
	}
	if o.FrameWait > 0 {
		c.frameWait = time.AfterFunc(o.FrameWait, c.changed.Send)
	}
	who := player.Options{Name: o.Name, Colour: o.Colour, Password: o.Password, Recorder: o.Recorder, FollowsRedirects: o.Dial == nil, Inherits: o.Inherits}
	if o.Ticket != nil {
		who.Token, _ = o.Ticket.Token()
	}
	c.do(func(now time.Time) {
		c.player = player.New(now, who)
		c.alarm.Timer = c.options.Runtime.AfterFunc(0, func() { crash.Guard(c.onTimer, c.options.OnPanic) })
	})
	welcomed := func(v player.View) bool { return v.Status == player.Online || v.Status == player.Reconnecting }
	if err := c.Await(ctx, welcomed, nil); err != nil {
		c.Close()
		return nil, err
	}
	c.changed.Send() // in place of the one that Await took
	c.do(func(time.Time) { _, c.resumed = c.player.Token() })
	if o.Ticket != nil {
		c.spawn(c.saveTokens)
	}
	if o.Bot != nil {
		go crash.Guard(c.runBot, c.options.OnPanic) // which Close does not wait for, since a bot may be slow
	}
	return c, nil
}

// closeWait is for a closing connection's last bytes. A dead one is left to time out alone.
const closeWait = 200 * time.Millisecond

// Close says goodbye, which frees the seat, and waits about a second at most for the answer.
func (c *Client) Close() {
	online := c.Overview().Status == player.Online
	c.do(c.player.Quit)
	<-c.session.Done()
	stopped := make(chan struct{})
	go func() {
		c.running.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(closeWait):
	}
	// A seat that the goodbye cannot have reached is still there to come back to.
	if c.options.Ticket != nil && online {
		c.options.Ticket.Discard()
	}
}

func (c *Client) spawn(f func()) { c.running.Go(func() { crash.Guard(f, c.options.OnPanic) }) }

func (c *Client) onTimer() {
	if c.session.Err() != nil {
		return
	}
	c.do(func(now time.Time) {
		c.alarm.Rang()
		c.player.Advance(now)
	})
}

// saveTokens saves the token in the ticket, and again whenever another server gives a new one.
func (c *Client) saveTokens() {
	for c.tokenChanged.Wait(c.session) {
		c.mu.Lock()
		token := c.token
		c.mu.Unlock()
		c.options.Ticket.Save(token)
	}
}

// do calls the player, carries out the effects, and signals what has changed.
func (c *Client) do(call func(now time.Time)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if slept(c.calledAt, now) {
		c.player.Woke()
	}
	c.calledAt = now
	call(now)
	c.dispatch(c.player.TakeEffects())
	c.alarm.Set(now, c.player.Wake())
	stepped := c.player.Tick() > c.tick
	if tick := c.player.Tick(); tick != c.tick {
		c.tick = tick
		c.stepped.Send()
	}
	if c.player.Revision() == c.revision {
		return
	}
	c.revision = c.player.Revision()
	if token, _ := c.player.Token(); token != c.token {
		c.token = token
		c.tokenChanged.Send()
	}
	if status, err := c.player.Status(); status == player.Ended {
		c.end(err)
	}
	c.signalChange(stepped)
	c.revised.Send()
}

func (c *Client) signalChange(stepped bool) {
	if c.frameWait != nil {
		if stepped && !c.player.TickConfirmed() {
			c.frameWait.Reset(c.options.FrameWait)
			return
		}
		c.frameWait.Stop()
	}
	c.changed.Send()
}
