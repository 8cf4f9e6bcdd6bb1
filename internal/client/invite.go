package client

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

// findTimeout allows for two lost segments, at the system's first timeouts of 1 s and 2 s.
const findTimeout = 6 * time.Second

var errOtherKey = errors.New("what answers there does not have the invite's key")

// RequireInviteKey returns an [Options.Verify] that accepts only the key in an invite.
func RequireInviteKey(i invite.Invite) func(trust.Fingerprint) error {
	return func(key trust.Fingerprint) error {
		if invite.KeyOf(key) != i.Key {
			return errOtherKey
		}
		return nil
	}
}

// FindServer dials an invite's addresses side by side, and returns the first at which a server
// proves that it has the invite's key. It sends neither the secret nor the player's key, since
// the host's LAN address may be some other device's in the guest's home.
func FindServer(ctx context.Context, i invite.Invite) (address string, err error) {
	dialling, cancel := context.WithTimeout(ctx, findTimeout)
	defer cancel()
	var addresses []string
	for _, address := range i.Addresses {
		addresses = append(addresses, lan.WithZones(address)...)
	}
	type result struct {
		address string
		err     error
	}
	results := make(chan result, len(addresses))
	dialer := tls.Dialer{Config: trust.ClientConfig(nil, RequireInviteKey(i))}
	for _, address := range addresses {
		go func() {
			conn, err := dialer.DialContext(dialling, "tcp", address)
			results <- result{address, err}
			if err == nil {
				_ = conn.Close()
			}
		}()
	}
	failures := map[string]error{}
	for range addresses {
		r := <-results
		if r.err == nil {
			return r.address, nil
		}
		failures[r.address] = r.err
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	var tried []string
	for _, address := range addresses {
		tried = append(tried, address+" "+describeFailure(failures[address]))
	}
	return "", fmt.Errorf("cannot reach the invite's game: %s\n%s", strings.Join(tried, "; "), adviceFor(i))
}

func describeFailure(err error) string {
	if errors.Is(err, errOtherKey) {
		return "has another key"
	}
	return "does not answer"
}

func adviceFor(i invite.Invite) string {
	if !slices.ContainsFunc(i.Addresses, lan.MayBePublic) {
		return "The invite works only on its host's network. From elsewhere, ask them to host for the internet too"
	}
	return "Ask whether the game is still on, and for a new invite. If that fails too, try hosting it yourself"
}

// Invite returns an invite to the server that the player is on now, with no room in it.
func (c *Client) Invite() invite.Invite {
	c.mu.Lock()
	defer c.mu.Unlock()
	on := c.player.Destination(c.player.Main())
	if on.Address == "" && c.pinnedKey != nil {
		on.Address, on.Fingerprint = c.options.Address, *c.pinnedKey
	}
	// The peer stands in for a name that is too long. Loopback means nothing to a friend elsewhere.
	addresses := []string{on.Address, c.udpPeer.String()}
	if c.udpPeer.Addr().IsLoopback() {
		addresses[0] = netip.AddrPortFrom(lan.Own().LAN, c.udpPeer.Port()).String()
	}
	return invite.Invite{Addresses: slices.Compact(addresses), Key: invite.KeyOf(on.Fingerprint), ServerSecret: invite.SecretFor(c.options.Password)}
}
