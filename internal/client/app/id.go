package app

import (
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"fmt"

	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

// idOf returns what servers know the holder of a key by. A guest, with nil, has none.
func idOf(key *tls.Certificate) string {
	if key == nil {
		return ""
	}
	return string(ledger.IDOf(string(key.Leaf.PublicKey.(ed25519.PublicKey))))
}

// PrintID prints the id of the player's usual key or a named one, which it makes if need be.
func PrintID(key string, asJSON bool) (err error) {
	dialer := remote.Dialer{Key: key, OnProblem: func(problem error) { err = errors.Unwrap(problem) }}
	id := idOf(dialer.Certificate())
	switch {
	case err != nil:
	case asJSON:
		err = cli.PrintJSON(map[string]string{"id": id})
	default:
		_, err = fmt.Println(id)
	}
	return err
}
