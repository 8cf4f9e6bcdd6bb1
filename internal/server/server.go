// Package server drives the host, the server's pure core: it gives it sockets, a timer and
// goroutines for its bots.
//
// Every goroutine here waits on one thing, and reaches the host through Server.do. The host
// never waits, so one lock serves all rooms; encryption, writes and bots run outside it.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"log/slog"
	"net"
	"net/netip"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/host/matchlog"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/server/store"
	"github.com/snakewire/snakewire/internal/sys/alarm"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/stream"
	"github.com/snakewire/snakewire/internal/transport/udp"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// queuedBotJobs is above the default limit of rooms, each of which has one job at a time.
	queuedBotJobs = 4096
	// queuedEvents absorbs a slow log. Past it lines are dropped, so that no tick is late.
	queuedEvents = 1024
	// queuedScoreRequests is a second of leaderboard replies. Past it a request gets no reply.
	queuedScoreRequests = 1024
	// backlogBytes is what all clients together may leave unread.
	backlogBytes = 64 << 20
)

// Options say how to serve.
type Options struct {
	// Listen is HOST:PORT. Port 0 picks one that is free for both TCP and UDP.
	Listen      string
	Certificate tls.Certificate
	Host        host.Options
	Limits      Limits
	// Store, if set, keeps scores and bans. The caller closes it, after the server.
	Store *store.Store
	// History, if set, takes [host.Effects.History]. It must not wait.
	History func(matchlog.Update)
	// Outside, if set, decides [host.Caller.Outside].
	Outside func(netip.Addr) bool
	// Prepare, if set, is called with the host once the port is open, before the first connection.
	Prepare func(now time.Time, h *host.Host)
	// Log may be nil.
	Log *slog.Logger
	// OnPanic, if set, gets a panic on any of the server's goroutines, in place of a crash.
	OnPanic func(error)
}

// A Server is listening.
type Server struct {
	options       Options
	tls           *tls.Config
	certificate   atomic.Pointer[tls.Certificate]
	listener      net.Listener
	socket        *udp.Socket
	inbox         chan received
	botJobs       chan *match.BotJob
	events        chan host.Event
	scoreRequests chan host.ScoreRequest
	unsaved       wait.Signal
	fleetChanged  wait.Signal
	reported      wait.Signal
	limiter       connLimiter
	warnings      rate.Sometimes // for those that could fill the log
	group         *stream.Group
	stopped       context.Context
	stop          context.CancelFunc
	running       sync.WaitGroup
	throttle      *throttle

	mu       sync.Mutex
	host     *host.Host
	streams  map[host.ConnID]*stream.Stream
	lastConn host.ConnID
	alarm    alarm.Alarm
	outcomes []host.Outcome // not yet saved
	bans     []ledger.Ban   // likewise
	counts   Counts
	draining bool
}

// Start listens, and serves until Close.
func Start(o Options) (*Server, error) {
	var seed [32]byte
	_, _ = rand.Read(seed[:]) // it cannot fail
	h, err := host.New(time.Now(), seed, o.Host)
	if err != nil {
		return nil, err
	}
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	s := &Server{
		options: o, host: h, inbox: make(chan received), streams: map[host.ConnID]*stream.Stream{},
		botJobs: make(chan *match.BotJob, queuedBotJobs), events: make(chan host.Event, queuedEvents),
		warnings: rate.Sometimes{Interval: time.Minute}, fleetChanged: wait.NewSignal(), reported: wait.NewSignal(),
		scoreRequests: make(chan host.ScoreRequest, queuedScoreRequests), unsaved: wait.NewSignal(),
		group: stream.NewGroup(backlogBytes), throttle: newThrottle(),
	}
	s.limiter.setLimits(o.Limits)
	s.certificate.Store(&o.Certificate)
	s.tls = s.tlsConfig()
	if o.Store != nil {
		bans, err := o.Store.Bans()
		if err != nil {
			o.Log.Error("some bans could not be read, and are not in force", "error", err)
		}
		for _, b := range bans {
			h.SetBan(time.Now(), b)
		}
	}
	if s.listener, s.socket, err = listen(o.Listen); err != nil {
		return nil, err
	}
	if o.Prepare != nil {
		o.Prepare(time.Now(), h)
	}
	timer := time.NewTimer(0)
	s.alarm.Timer = timer
	s.stopped, s.stop = context.WithCancel(context.Background())
	s.spawn(s.acceptConns)
	s.spawn(s.readDatagrams)
	s.spawn(s.readInbox)
	s.spawn(func() { s.runTimer(timer.C) })
	s.spawn(s.writeLog)
	s.spawn(s.serveScores)
	if o.Store != nil {
		s.spawn(s.saveResults)
	}
	// One thread is left for the ticks.
	jobs := s.botJobs
	for range max(1, runtime.GOMAXPROCS(0)-1) {
		s.spawn(func() { s.runBots(jobs) })
	}
	return s, nil
}

// Addr returns where the server listens.
func (s *Server) Addr() netip.AddrPort { return s.socket.Addr() }

// Rooms returns the room list.
func (s *Server) Rooms() (rooms []lobby.Summary) {
	s.do(func(time.Time) { rooms = s.host.Rooms() })
	return rooms
}

// Close tells the players the reason, and returns when everything has stopped.
func (s *Server) Close(reason string) {
	_ = s.listener.Close()
	s.do(func(now time.Time) {
		s.host.Shutdown(now, reason)
		s.stop()
	})
	_ = s.socket.Close()
	s.running.Wait()
}

func (s *Server) spawn(f func()) { s.running.Go(func() { crash.Guard(f, s.options.OnPanic) }) }

// do calls the host, lets it do what has fallen due, and carries out the effects.
func (s *Server) do(call func(now time.Time)) {
	packets := s.locked(call)
	if len(packets) > 0 {
		s.socket.Write(packets)
	}
}

func (s *Server) locked(call func(now time.Time)) (packets []udp.Packet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	call(now)
	s.host.Advance(now)
	s.throttle.busy.Store(s.host.Busy(now))
	effects := s.host.TakeEffects()
	unqueued := s.dispatch(effects)
	packets = make([]udp.Packet, len(effects.Datagrams))
	for i, d := range effects.Datagrams {
		packets[i] = udp.Packet{Route: udp.Route(d.To), Data: d.Data}
	}
	// These bots get a stand-in's move for one tick. A room has no next job until its last is back.
	for _, job := range unqueued {
		job.Finish(now)
	}
	s.alarm.Set(now, s.host.Wake())
	return packets
}

// dispatch carries out the effects that need no system call, and returns the bots' jobs that
// found the queue full.
func (s *Server) dispatch(effects host.Effects) (unqueued []*match.BotJob) {
	for _, w := range effects.Writes {
		if st := s.streams[w.Conn]; st != nil {
			st.Send(w.Data)
		}
	}
	for _, id := range effects.Closes {
		if st := s.streams[id]; st != nil {
			st.Close()
			delete(s.streams, id)
		}
	}
	for _, job := range effects.BotJobs {
		if !wait.TrySend(s.botJobs, job) {
			unqueued = append(unqueued, job)
		}
	}
	for _, event := range effects.Events {
		if !wait.TrySend(s.events, event) {
			s.counts.LogLinesLost++
		}
	}
	for _, request := range effects.ScoreRequests {
		wait.TrySend(s.scoreRequests, request)
	}
	if effects.FleetChanged {
		s.fleetChanged.Send()
	}
	if len(effects.Outcomes) > 0 && s.options.Store != nil {
		s.queueOutcomes(effects.Outcomes)
	}
	s.dispatchRecords(effects)
	return unqueued
}

func (s *Server) runTimer(fired <-chan time.Time) {
	for range wait.Each(s.stopped, fired) {
		s.do(func(time.Time) { s.alarm.Rang() })
	}
}
