package app

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// Offline starts a server on loopback that nobody else can enter, and connects to it.
func (m *connector) Offline(ctx context.Context, call ui.Call) (*session, error) {
	certificate, err := trust.Ephemeral()
	if err != nil {
		return nil, err
	}
	call.Password = rand.Text()
	s, err := server.Start(server.Options{
		Listen: "127.0.0.1:0", Certificate: certificate, OnPanic: m.OnPanic,
		Host: host.Options{Name: "offline", Password: call.Password, Maps: assets.Maps(), Defaults: lobby.DefaultSettings(game.Classic)},
	})
	if err != nil {
		return nil, fmt.Errorf("an offline game needs the loopback interface: %w", err)
	}
	return connect(ctx, m.options(call, s.Addr().String()), func() { s.Close("the game is over") })
}

// hosting is a session with a server that the LAN can find.
type hosting struct {
	*session
	server    *server.Server
	addresses []string
}

func (h *hosting) Addresses() []string { return h.addresses }

func (h *hosting) People() (people int) {
	for _, room := range h.server.Rooms() {
		people += room.People + room.Spectators
	}
	return people
}

// Close tells the others first, so that nobody is handed a room that is about to end.
func (h *hosting) Close() {
	h.server.Close("the host has ended the game")
	h.session.Close()
}

func (m *connector) host(ctx context.Context, call ui.Call) (ui.Session, error) {
	// It is snake-server's key too, so guests see one key at this address.
	certificate, err := trust.ServerCertificate(userfile.ServerDir())
	if err != nil {
		if certificate, err = trust.Ephemeral(); err != nil {
			return nil, err
		}
	}
	name := text.Name(call.Name + "'s game")
	o := server.Options{
		Listen: fmt.Sprint(":", netproto.Port), Certificate: certificate, OnPanic: m.OnPanic,
		Host: host.Options{Name: name, LAN: true, Maps: assets.Maps(), Defaults: lobby.DefaultSettings(game.Classic)},
	}
	s, err := server.Start(o)
	if errors.Is(err, server.ErrPortInUse) {
		o.Listen = ":0"
		s, err = server.Start(o)
	}
	if err != nil {
		return nil, err
	}
	announcing, stop := context.WithCancel(context.Background())
	go crash.Guard(func() { m.announce(announcing, s) }, m.OnPanic)
	opened, err := connect(ctx, m.options(call, fmt.Sprint("127.0.0.1:", s.Addr().Port())), stop)
	if err != nil {
		s.Close("the host could not start the game")
		return nil, err
	}
	return &hosting{opened, s, lan.LocalAddresses(s.Addr().Port())}, nil
}

func (m *connector) announce(ctx context.Context, s *server.Server) {
	if err := s.AnnounceOnLAN(ctx); err != nil {
		m.report(fmt.Errorf("others must type your address, since the game cannot be announced: %w", err))
	}
}
