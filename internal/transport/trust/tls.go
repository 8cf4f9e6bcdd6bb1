// Package trust says who is at the other end of a connection, with no accounts. A server is a
// key that the client remembers from its first visit, a player is a key shown as a client
// certificate, and a ticket regains a seat after a crash.
package trust

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"strings"
)

// Fingerprint names a server: the SHA-256 of its certificate's public key info. A renewed
// certificate with the same key has the same fingerprint.
type Fingerprint [sha256.Size]byte

const fingerprintPrefix = "SHA256:"

// FingerprintOf returns the fingerprint of a certificate, such as the Leaf of one that this
// package returned.
func FingerprintOf(cert *x509.Certificate) Fingerprint {
	return sha256.Sum256(cert.RawSubjectPublicKeyInfo)
}

func (f Fingerprint) String() string {
	return fingerprintPrefix + base64.RawStdEncoding.EncodeToString(f[:])
}

func parseFingerprint(s string) (Fingerprint, bool) {
	digits, ok := strings.CutPrefix(s, fingerprintPrefix)
	sum, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(digits, "="))
	if !ok || err != nil || len(sum) != sha256.Size {
		return Fingerprint{}, false
	}
	return Fingerprint(sum), true
}

// ServerConfig serves players and guests alike.
func ServerConfig(cert tls.Certificate) *tls.Config {
	return &tls.Config{
		MinVersion:   tls.VersionTLS13,
		Certificates: []tls.Certificate{cert},
		// A client that shows a certificate still has to prove that it holds the key.
		ClientAuth:             tls.RequestClientCert,
		SessionTicketsDisabled: true,
	}
}

// PlayerKey returns the key that the client has proved to hold, or nil for a guest.
func PlayerKey(state tls.ConnectionState) ed25519.PublicKey {
	if !state.HandshakeComplete || len(state.PeerCertificates) == 0 {
		return nil
	}
	key, _ := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey)
	return key
}

// ClientConfig connects as player, or as a guest if that is nil. An error from verify ends
// the handshake before the player's key is shown, and is the handshake's error.
func ClientConfig(player *tls.Certificate, verify func(Fingerprint) error) *tls.Config {
	return ClientConfigForChain(player, func(chain Chain) error { return verify(chain.Fingerprint()) })
}

// ClientConfigForChain is ClientConfig for a check that needs more than the key.
func ClientConfigForChain(player *tls.Certificate, verify func(Chain) error) *tls.Config {
	config := &tls.Config{
		MinVersion: tls.VersionTLS13,
		// The fingerprint takes the place of names, dates and authorities.
		InsecureSkipVerify: true,
		VerifyConnection:   func(state tls.ConnectionState) error { return verify(state.PeerCertificates) },
	}
	if player != nil {
		config.Certificates = []tls.Certificate{*player}
	}
	return config
}
