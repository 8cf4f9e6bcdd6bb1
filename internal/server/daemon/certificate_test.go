package daemon_test

import (
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

func TestAReloadTakesUpANewCertificateOnceItIsWhole(t *testing.T) {
	data := t.TempDir()
	r := start(t, data, "")
	shown := func() (key trust.Fingerprint) {
		_, err := r.dial(client.Options{Name: "ada", Verify: func(f trust.Fingerprint) error { key = f; return nil }})
		require.NoError(t, err)
		return key
	}
	first := shown()

	require.NoError(t, os.Remove(filepath.Join(data, "server.key")))
	_, err := r.Reload()
	require.NoError(t, err)
	assert.Equal(t, first, shown(), "a lost key file")

	renewed := newKey(t)
	write(t, filepath.Join(data, "cert.pem"), string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: renewed.Certificate[0]})))
	_, err = r.Reload()
	require.ErrorContains(t, err, "key.pem")
	assert.Equal(t, first, shown(), "half a renewal")

	der, err := x509.MarshalPKCS8PrivateKey(renewed.PrivateKey)
	require.NoError(t, err)
	write(t, filepath.Join(data, "key.pem"), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})))
	_, err = r.Reload()
	require.NoError(t, err)
	assert.Equal(t, trust.FingerprintOf(renewed.Leaf), shown())
}
