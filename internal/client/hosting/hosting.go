// Package hosting runs the server of a game that a player hosts from the client: its key, its
// scores, its place in LAN lists, its invite, and the ways in from other networks and by SSH.
package hosting

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/sshd"
	"github.com/snakewire/snakewire/internal/server/store"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/transport/portmap"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// Options say what to host, and for whom.
type Options struct {
	// Name is the game's, in LAN lists.
	Name string
	ui.HostOptions
	// OnProblem is told of trouble that does not stop play.
	OnProblem func(error)
	// OnPanic, if set, gets a panic on any of the game's goroutines.
	OnPanic func(error)
}

// A Game is a server that runs inside the client. Its methods may be called from any goroutine.
type Game struct {
	Server *server.Server

	options   Options
	addresses []string
	stopped   context.Context
	stop      context.CancelFunc
	running   sync.WaitGroup

	mu      sync.Mutex
	secret  invite.Secret
	public  string       // the address that the host has given, if any
	routers []netip.Addr // those that may forward it
	router  portmap.Status
	unmap   func() // ends the latest portmap.Run, and waits for it
	own     lan.OwnAddrs
	ownAt   time.Time
	ssh     *sshd.Server // nil while it is off
	sshAddr netip.AddrPort
	sshKey  string
}

// Start listens on the usual port, or on any if that is taken. A [Party] puts the game in LAN lists.
func Start(o Options) (*Game, error) {
	// It is snake-server's key too, so guests see one key at this address.
	certificate, err := trust.ServerCertificate(userfile.ServerDir())
	if err != nil {
		if certificate, err = trust.Ephemeral(); err != nil {
			return nil, err
		}
	}
	g := &Game{options: o}
	scores, err := openScores()
	if err != nil {
		o.OnProblem(fmt.Errorf("this game keeps no scores: %w", err))
	}
	serve := server.Options{
		Listen: fmt.Sprint(":", netproto.Port), Certificate: certificate, Store: scores, Outside: g.outside, OnPanic: o.OnPanic,
		Host: host.Options{Name: o.Name, LAN: true, PlayerHosted: true, Maps: assets.Maps(), Defaults: lobby.DefaultSettings(game.Classic)},
	}
	g.Server, err = server.Start(serve)
	if errors.Is(err, server.ErrPortInUse) {
		serve.Listen = ":0"
		g.Server, err = server.Start(serve)
	}
	if err != nil {
		closeScores(scores)
		return nil, err
	}
	g.addresses = lan.LocalAddresses(g.Server.Addr().Port())
	g.stopped, g.stop = context.WithCancel(context.Background())
	if err := g.openWaysIn(); err != nil {
		g.Close("the host could not start the game")
		return nil, err
	}
	return g, nil
}

func (g *Game) openWaysIn() error {
	g.NewInvite()
	if err := g.SetPublicAddress(g.options.PublicAddress); err != nil {
		return err
	}
	if g.options.SSH != "" {
		return g.StartSSH(g.options.SSH) // which maps both ports
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.mapPorts()
	return nil
}

// openScores has a file of its own, since snake-server may be using the one in its folder.
func openScores() (*store.Store, error) {
	if err := os.MkdirAll(userfile.DataDir(), 0o700); err != nil {
		return nil, err
	}
	return store.Open(filepath.Join(userfile.DataDir(), "hosted-scores.db"))
}

func closeScores(scores *store.Store) {
	if scores != nil {
		_ = scores.Close() // all that was saved is on disk already
	}
}

func (g *Game) spawn(f func()) { g.running.Go(func() { crash.Guard(f, g.options.OnPanic) }) }

// Close tells the players the reason, and returns when everything has stopped.
func (g *Game) Close(reason string) {
	g.mu.Lock()
	ssh := g.ssh
	g.mu.Unlock()
	if ssh != nil {
		ssh.Close(reason)
	}
	g.Server.Close(reason)
	g.stop() // only now, since the last words go through the router's mappings
	g.running.Wait()
	closeScores(g.Server.Store())
}

// Loopback returns the address at which the host's own client connects.
func (g *Game) Loopback() string { return fmt.Sprint("127.0.0.1:", g.Server.Addr().Port()) }

// People counts those in the game's rooms, the host included.
func (g *Game) People() (people int) {
	for _, room := range g.Server.Rooms() {
		people += room.People + room.Spectators
	}
	return people
}

// Addresses are those that guests on the LAN can type, best first.
func (g *Game) Addresses() []string { return g.addresses }
