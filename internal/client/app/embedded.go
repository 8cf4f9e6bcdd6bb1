package app

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

// Offline starts a server on loopback that nobody else can enter, and connects to it.
func (c *connector) Offline(ctx context.Context, call ui.Call) (*session, error) {
	certificate, err := trust.Ephemeral()
	if err != nil {
		return nil, err
	}
	call.Password = rand.Text()
	s, err := server.Start(server.Options{
		Listen: "127.0.0.1:0", Certificate: certificate, OnPanic: c.OnPanic,
		Host: host.Options{
			Name: "offline", Password: call.Password, Maps: assets.Maps(), Defaults: lobby.DefaultSettings(game.Classic),
			Without: sender.NoMercy, // not even when this machine stalls
		},
	})
	if err != nil {
		return nil, fmt.Errorf("an offline game needs the loopback interface: %w", err)
	}
	opened, err := remote.Connect(ctx, c.options(call, s.Addr().String()), func() { s.Close("the game is over") })
	if err != nil {
		return nil, err
	}
	return &session{Session: opened}, nil
}
