package remote

import (
	"context"

	"github.com/snakewire/snakewire/internal/client"
)

// An Opener opens a session.
type Opener func(context.Context, *Dialer, client.Options) (*Session, error)

type openerKey struct{}

// WithOpener has [Open] use another way. It is how snake-client, through the public client, also
// plays offline, hosts and inherits: a context can carry what a public option must not name.
func WithOpener(ctx context.Context, open Opener) context.Context {
	return context.WithValue(ctx, openerKey{}, open)
}

// Open enters a server. In a party, the session follows the game to its next host, and never hosts it.
func Open(ctx context.Context, d *Dialer, o client.Options) (*Session, error) {
	if open, ok := ctx.Value(openerKey{}).(Opener); ok {
		return open(ctx, d, o)
	}
	s, err := d.Enter(ctx, o)
	if err == nil && s.InParty() {
		p := JoinParty(o.Name, noServer{}, o.OnPanic)
		p.Start(s.Client)
		s.LeaveParty = func() { p.Leave() }
	}
	return s, err
}
