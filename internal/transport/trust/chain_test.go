package trust

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"math/big"
	"net"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type issued struct {
	cert *x509.Certificate
	key  ed25519.PrivateKey
}

// issue makes a certificate with a new key. With no parent it signs itself.
func issue(t *testing.T, parent *issued, template x509.Certificate) *issued {
	public, key, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	template.SerialNumber, template.BasicConstraintsValid = big.NewInt(1), true
	if template.NotAfter.IsZero() {
		template.NotAfter = time.Now().Add(time.Hour)
	}
	if parent == nil {
		parent = &issued{&template, key}
	}
	der, err := x509.CreateCertificate(rand.Reader, &template, parent.cert, public, parent.key)
	require.NoError(t, err)
	cert, err := x509.ParseCertificate(der)
	require.NoError(t, err)
	return &issued{cert, key}
}

func TestOnlyATrustedCertificateForTheNameDialledIsValid(t *testing.T) {
	root := issue(t, nil, x509.Certificate{IsCA: true})
	middle := issue(t, root, x509.Certificate{IsCA: true})
	authorities = x509.NewCertPool()
	authorities.AddCert(root.cert)
	t.Cleanup(func() { authorities = nil })

	names := x509.Certificate{DNSNames: []string{"snake.example"}, IPAddresses: []net.IP{net.ParseIP("2001:db8::1")}}
	good := Chain{issue(t, middle, names).cert, middle.cert}
	for address, valid := range map[string]bool{
		"snake.example:7777": true, "SNAKE.example.:1": true, "[2001:db8::1]:7777": true,
		"other.example:7777": false, "192.0.2.1:7777": false, ":7777": false,
	} {
		assert.Equal(t, valid, good.ValidFor(address), address)
	}
	expired := names
	expired.NotAfter = time.Now().Add(-time.Hour)
	for what, chain := range map[string]Chain{
		"no intermediate": good[:1],
		"expired":         {issue(t, middle, expired).cert, middle.cert},
		"self-signed":     {issue(t, nil, names).cert, middle.cert},
	} {
		assert.False(t, chain.ValidFor("snake.example:7777"), what)
	}
}

func TestAnAcceptedChangeForgetsTheOldKey(t *testing.T) {
	known := OpenKnownServers(filepath.Join(t.TempDir(), "known"))
	require.NoError(t, known.Check("a:1", Fingerprint{1}))
	var changed *ChangedError
	require.ErrorAs(t, known.Check("a:1", Fingerprint{2}), &changed)
	require.NoError(t, changed.Accept())
	assert.NoError(t, known.Check("a:1", Fingerprint{2}))
	assert.ErrorAs(t, known.Check("a:1", Fingerprint{1}), &changed)
}
