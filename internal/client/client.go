// Package client gives the player its sockets and its timer. Nothing here waits for a
// screen, so moves go on when the terminal is stuck.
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
	"github.com/snakewire/snakewire/internal/lab/load/loop"
	"github.com/snakewire/snakewire/internal/sys/alarm"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/sys/nudge"
	"github.com/snakewire/snakewire/internal/transport/stream"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/netproto"
)

// Options say where to connect, and as whom.
type Options struct {
	// Address is HOST:PORT, as hostport.Parse returns it.
	Address string
	Name    string
	// Colour is a wish. game.Colours leaves it to the server.
	Colour uint8
	// Password is the server's.
	Password string
	// Certificate is the player's key. Without one, the player is a guest.
	Certificate *tls.Certificate
	// Verify judges the server's key at the first connection. Later ones must show the
	// same key. With nil, any key passes at first.
	Verify func(trust.Fingerprint) error
	// Ticket, if set, resumes the seat of a client that was killed. It stays the caller's to close.
	Ticket   *trust.Ticket
	Recorder player.Recorder
	// Bot, if set, steers the player's own seat.
	Bot bots.Bot
	// Dial, if set, gives a connection that is already private, in place of TCP, TLS and UDP.
	// Such a client dials nothing else, so it cannot follow a room to another server.
	Dial func(context.Context) (net.Conn, error)
	// Loop, if set, serves the client's timer and sockets along with those of many others.
	// OnPanic does not cover what it reads.
	Loop *loop.Loop
	// OnPanic, if set, gets a panic on any of the client's goroutines, in place of a crash.
	OnPanic func(error)
}

// A Client is one session with a server. Its methods may be called from any goroutine.
type Client struct {
	options   Options
	changed   nudge.Chan
	stepped   nudge.Chan
	welcomed  chan struct{}
	retokened nudge.Chan
	ended     context.Context
	end       context.CancelFunc
	running   sync.WaitGroup
	resumed   bool
	onPanic   func(error) // may be nil

	mu       sync.Mutex
	player   *player.Player
	dials    map[player.ConnID]context.CancelFunc
	streams  map[player.ConnID]*stream.Stream
	remotes  map[player.ConnID]netip.AddrPort // of the streams that are TCP
	main     player.ConnID
	pinned   *trust.Fingerprint
	socket   loop.UDPConn
	server   netip.AddrPort // where datagrams go
	alarm    alarm.Alarm
	token    netproto.Token
	revision uint64
	status   player.Status
	step     game.Tick
}

// Connect returns once the server has welcomed the player. Its error is fit to show.
// The context ends only the wait.
func Connect(ctx context.Context, o Options) (*Client, error) {
	c := &Client{
		options: o, changed: nudge.New(), stepped: nudge.New(), welcomed: make(chan struct{}),
		dials: map[player.ConnID]context.CancelFunc{}, streams: map[player.ConnID]*stream.Stream{},
		remotes: map[player.ConnID]netip.AddrPort{}, retokened: nudge.New(),
	}
	c.ended, c.end = context.WithCancel(context.Background())
	who := player.Options{Name: o.Name, Colour: o.Colour, Password: o.Password, Recorder: o.Recorder, FollowsRedirects: o.Dial == nil}
	if o.Ticket != nil {
		who.Token, _ = o.Ticket.Token()
	}
	if o.OnPanic != nil {
		c.onPanic = func(err error) {
			c.end()
			o.OnPanic(err)
		}
	}
	c.do(func(now time.Time) {
		c.player = player.New(now, who)
		c.alarm.Timer = o.Loop.AfterFunc(0, func() { crash.Guard(c.keepTime, c.onPanic) })
	})
	select {
	case <-ctx.Done():
		c.Close()
		return nil, ctx.Err()
	case <-c.ended.Done():
		return nil, c.View().Err
	case <-c.welcomed:
	}
	c.do(func(time.Time) { _, c.resumed = c.player.Token() })
	if o.Ticket != nil {
		c.spawn(c.keepTicket)
	}
	if o.Bot != nil {
		go crash.Guard(c.pilot, c.onPanic) // which Close does not wait for, since a bot may be slow
	}
	return c, nil
}

// Changed signals that the view has changed since the last signal was taken.
func (c *Client) Changed() <-chan struct{} { return c.changed }

// Resumed reports whether the ticket put the player back in a room.
func (c *Client) Resumed() bool { return c.resumed }

// View returns what to draw now.
func (c *Client) View() player.View {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.player.View(time.Now())
}

// Overview is View without the match, and much cheaper.
func (c *Client) Overview() player.View {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.player.Overview(time.Now())
}

// Report returns the session's figures so far.
func (c *Client) Report() player.Report {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.player.Report()
}

// Send gives the server a command.
func (c *Client) Send(command player.Command) {
	c.do(func(now time.Time) { c.player.Send(now, command) })
}

// Press steers the nth seat at this keyboard.
func (c *Client) Press(n int, dir game.Dir) {
	c.do(func(now time.Time) { c.player.Press(now, n, dir) })
}

// Emote makes a remark as the nth seat at this keyboard.
func (c *Client) Emote(n int, emote uint8) {
	c.do(func(now time.Time) { c.player.Emote(now, n, emote) })
}

// Notify adds a notice to the view, such as why the player's bot is failing.
func (c *Client) Notify(text string) { c.do(func(now time.Time) { c.player.Notify(now, text) }) }

// StopAfter confirms no more ticks once there have been so many in all.
func (c *Client) StopAfter(ticks int) { c.do(func(time.Time) { c.player.StopAfter(ticks) }) }

// closeWait is for a closing connection's last bytes. A dead one is left to time out alone.
const closeWait = 200 * time.Millisecond

// Close says goodbye, which frees the seat, and waits about a second at most for the answer.
func (c *Client) Close() {
	online := c.Overview().Status == player.Online
	c.do(c.player.Quit)
	<-c.ended.Done()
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

func (c *Client) spawn(f func()) { c.running.Go(func() { crash.Guard(f, c.onPanic) }) }

func (c *Client) keepTime() {
	if c.ended.Err() != nil {
		return
	}
	c.do(func(now time.Time) {
		c.alarm.Rang()
		c.player.Advance(now)
	})
}

// keepTicket saves the token, and again whenever another server gives a new one.
func (c *Client) keepTicket() {
	for {
		select {
		case <-c.ended.Done():
			return
		case <-c.retokened:
		}
		c.mu.Lock()
		token := c.token
		c.mu.Unlock()
		c.options.Ticket.Save(token)
	}
}

// do calls the player and carries out the effects.
func (c *Client) do(call func(now time.Time)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	call(now)
	c.dispatch(c.player.TakeEffects())
	c.alarm.Set(now, c.player.Wake())
	if step := c.player.Tick(); c.options.Bot != nil && step != c.step {
		c.step = step
		c.stepped.Send()
	}
	if revision := c.player.Revision(); revision != c.revision {
		c.revision = revision
		c.noteStatus()
		c.changed.Send()
	}
}

func (c *Client) noteStatus() {
	if token, _ := c.player.Token(); token != c.token {
		c.token = token
		c.retokened.Send()
	}
	status, _ := c.player.Status()
	if status == c.status {
		return
	}
	switch c.status = status; status {
	case player.Ended:
		if c.end(); c.socket != nil {
			_ = c.socket.Close()
		}
	case player.Online:
		select {
		case <-c.welcomed:
		default:
			close(c.welcomed)
		}
	case player.Connecting, player.Reconnecting:
	}
}
