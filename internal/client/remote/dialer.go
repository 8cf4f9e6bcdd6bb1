// Package remote opens a session with a server as this machine's player: by an address or an
// invite, with the player's key, the known servers and a ticket. The public client and
// snake-client share it, so it imports no screen and starts no server.
package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/hostport"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

// A Dialer opens sessions. The zero value uses the player's own key.
type Dialer struct {
	// Key, if set, names another key. It has passed [CheckKey].
	Key string
	// OnProblem, if set, is told that the key cannot be used.
	OnProblem func(error)

	once        sync.Once
	certificate *tls.Certificate
	known       *trust.KnownServers
}

var keyName = regexp.MustCompile(`^[\pL\pN_-]{0,32}$`)

// CheckKey says why a key cannot have this name, which becomes a folder's.
func CheckKey(name string) error {
	if !keyName.MatchString(name) {
		return fmt.Errorf("%q cannot name a key: choose one word of up to 32 letters, digits, - and _, and the key is made for you", name)
	}
	return nil
}

// CheckAddress says why what was typed is neither a server's address nor an invite.
func CheckAddress(typed string) (err error) {
	if invite.Resembles(typed) {
		_, err = invite.Parse(typed)
	} else {
		_, err = hostport.Parse(typed)
	}
	return err
}

// UserName is what a player is called until they choose a name.
func UserName() string {
	name := cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"))
	if name == "" { // as in a container
		if account, err := user.Current(); err == nil {
			name = account.Username
		}
	}
	return cmp.Or(text.Name(name), "player")
}

// Certificate returns the key, which is made on its first use, or nil for a guest.
func (d *Dialer) Certificate() *tls.Certificate {
	d.once.Do(func() {
		dir := userfile.DataDir()
		d.known = trust.OpenKnownServers(filepath.Join(dir, "known_servers"))
		if d.Key != "" {
			dir = filepath.Join(dir, "keys", strings.ToLower(d.Key))
		}
		if key, err := trust.PlayerCertificate(dir); err == nil {
			d.certificate = &key
		} else if d.OnProblem != nil {
			d.OnProblem(fmt.Errorf("playing as a guest, whose scores are not kept: %w", err))
		}
	})
	return d.certificate
}

// Accept trusts the changed key of the server at an address.
func (d *Dialer) Accept(typed string, key trust.Fingerprint) error {
	address, err := hostport.Parse(typed)
	if err != nil {
		return err
	}
	d.Certificate()
	return d.known.Accept(address, key)
}

// Visit connects to o.Address, which is as typed, to look and not to play. So it leaves
// alone a seat that is held for the player.
func (d *Dialer) Visit(ctx context.Context, o client.Options) (*Session, error) {
	if _, err := d.locate(ctx, &o); err != nil {
		return nil, err
	}
	return Connect(ctx, o, func() {})
}

// Enter connects to o.Address, which is as typed, and resumes a seat that is held for the
// player. If the session is [Session.InParty], the caller starts a [Party].
func (d *Dialer) Enter(ctx context.Context, o client.Options) (*Session, error) {
	i, err := d.locate(ctx, &o)
	if err != nil {
		return nil, err
	}
	server, holder := o.Address, o.Name
	if i != nil { // so that the token is sent to no other server at that address
		server = fmt.Sprintf("key %x", i.Key)
	}
	if d.Key != "" {
		holder += "\n" + strings.ToLower(d.Key)
	}
	o.Ticket, o.Inherits = trust.OpenTicket(userfile.StateDir(), server, holder), true
	s, err := Connect(ctx, o, o.Ticket.Close)
	if err != nil || i == nil {
		return s, err
	}
	if err := s.followInvite(ctx, *i); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// locate sets where to dial and whom to trust there, and returns the invite if there was one.
// An invite has the server's key, and the known servers are neither read nor written for it: its
// address may have meant another server yesterday, and may again tomorrow.
func (d *Dialer) locate(ctx context.Context, o *client.Options) (*invite.Invite, error) {
	if !invite.Resembles(o.Address) {
		address, err := hostport.Parse(o.Address)
		if err != nil {
			return nil, err
		}
		o.Address, o.Certificate = address, d.Certificate()
		o.Verify = func(key trust.Fingerprint) error { return d.known.Check(address, key) }
		return nil, nil
	}
	i, err := invite.Parse(o.Address)
	if err != nil {
		return nil, err
	}
	if o.Address, err = client.FindServer(ctx, i); err != nil {
		return nil, err
	}
	o.Certificate, o.Verify, o.Password = d.Certificate(), client.RequireInviteKey(i), cmp.Or(o.Password, i.ServerSecret.Password())
	return &i, nil
}
