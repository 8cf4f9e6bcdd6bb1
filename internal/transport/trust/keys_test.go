package trust

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fixtureFingerprint is that of testdata/v1-key.txt, a key made for these tests, as OpenSSL
// computes it.
const fixtureFingerprint = "SHA256:Hy2uchsBzkk4zHlqzsRl2H4PflTYtXcUHhCFBU2gEBk"

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func write(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// unwritable returns a folder that not even root can make.
func unwritable(t *testing.T) string {
	return filepath.Join(write(t, t.TempDir(), "file", ""), "home")
}

func ephemeral(t *testing.T) tls.Certificate {
	cert, err := Ephemeral()
	require.NoError(t, err)
	return cert
}

func TestVersion1KeyOpens(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "server.key", read(t, "testdata/v1-key.txt"))
	cert, err := ServerCertificate(dir)
	require.NoError(t, err)
	assert.Equal(t, fixtureFingerprint, FingerprintOf(cert.Leaf).String())
}

func TestProgramsThatStartAtOnceGetOneKey(t *testing.T) {
	for _, load := range []func(string) (tls.Certificate, error){PlayerCertificate, ServerCertificate} {
		dir := filepath.Join(t.TempDir(), "new")
		certs := make([]tls.Certificate, 8)
		var starts sync.WaitGroup
		for i := range certs {
			starts.Go(func() { certs[i], _ = load(dir) })
		}
		starts.Wait()
		kept, err := load(dir)
		require.NoError(t, err)
		for _, cert := range certs {
			assert.Equal(t, kept.Certificate, cert.Certificate)
		}
	}
}

func TestUnusableKeyIsNamedAndKept(t *testing.T) {
	for content, cause := range map[string]string{
		"":                                  "is damaged",
		read(t, "testdata/v1-key.txt")[:70]: "is damaged",
		"snakewire key 2\nsomething else\n": "newer Snakewire",
	} {
		dir := t.TempDir()
		path := write(t, dir, "player.key", content)
		_, err := PlayerCertificate(dir)
		assert.ErrorContains(t, err, path)
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, content, read(t, path))
	}
	_, err := PlayerCertificate(unwritable(t))
	assert.ErrorContains(t, err, "cannot save")
}

func TestHostsOwnCertificateKeepsItsFingerprintWhenRenewed(t *testing.T) {
	dir := t.TempDir()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	der, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	write(t, dir, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})))
	_, err = ServerCertificate(dir)
	assert.ErrorContains(t, err, "needs both cert.pem and key.pem")

	issue := func(serial int64) Fingerprint {
		template := &x509.Certificate{SerialNumber: big.NewInt(serial)}
		der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
		require.NoError(t, err)
		write(t, dir, "cert.pem", "\ufeff"+string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})))
		cert, err := ServerCertificate(dir)
		require.NoError(t, err)
		require.Equal(t, der, cert.Certificate[0])
		return FingerprintOf(cert.Leaf)
	}
	assert.Equal(t, issue(1), issue(2))

	write(t, dir, "key.pem", read(t, "testdata/v1-key.txt"))
	_, err = ServerCertificate(dir)
	assert.ErrorContains(t, err, "cannot use "+filepath.Join(dir, "cert.pem"))
}

// handshake returns the player's key as the server sees it, and each side's error.
func handshake(t *testing.T, server tls.Certificate, config *tls.Config) (key ed25519.PublicKey, serverErr, clientErr error) {
	listener, err := tls.Listen("tcp", "127.0.0.1:0", ServerConfig(server))
	require.NoError(t, err)
	defer func() { _ = listener.Close() }()
	raw, err := net.Dial("tcp", listener.Addr().String())
	require.NoError(t, err)
	var client sync.WaitGroup
	client.Go(func() {
		clientErr = tls.Client(raw, config).Handshake()
		_, _ = io.Copy(io.Discard, raw)
		_ = raw.Close()
	})
	accepted, err := listener.Accept()
	require.NoError(t, err)
	conn := accepted.(*tls.Conn)
	serverErr = conn.Handshake()
	key = PlayerKey(conn.ConnectionState())
	_ = conn.Close()
	client.Wait()
	return key, serverErr, clientErr
}

func TestHandshakes(t *testing.T) {
	server, player := ephemeral(t), ephemeral(t)
	errStranger := errors.New("a stranger")
	verify := func(f Fingerprint) error {
		if f != FingerprintOf(server.Leaf) {
			return errStranger
		}
		return nil
	}
	t.Run("a player is their key", func(t *testing.T) {
		key, serverErr, clientErr := handshake(t, server, ClientConfig(&player, verify))
		require.NoError(t, errors.Join(serverErr, clientErr))
		assert.Equal(t, player.Leaf.PublicKey, key)
	})
	t.Run("a guest has none", func(t *testing.T) {
		key, serverErr, clientErr := handshake(t, server, ClientConfig(nil, verify))
		require.NoError(t, errors.Join(serverErr, clientErr))
		assert.Nil(t, key)
	})
	t.Run("a refused server never sees the player", func(t *testing.T) {
		key, _, clientErr := handshake(t, ephemeral(t), ClientConfig(&player, verify))
		assert.ErrorIs(t, clientErr, errStranger)
		assert.Nil(t, key)
	})
	t.Run("a copy of a player's certificate is not enough", func(t *testing.T) {
		copied := tls.Certificate{Certificate: player.Certificate, PrivateKey: ephemeral(t).PrivateKey}
		key, serverErr, _ := handshake(t, server, ClientConfig(&copied, verify))
		assert.Error(t, serverErr)
		assert.Nil(t, key)
	})
	t.Run("nor is a copy of the server's", func(t *testing.T) {
		copied := tls.Certificate{Certificate: server.Certificate, PrivateKey: ephemeral(t).PrivateKey}
		_, _, clientErr := handshake(t, copied, ClientConfig(nil, verify))
		assert.Error(t, clientErr)
	})
	t.Run("TLS 1.2 is refused", func(t *testing.T) {
		old := ClientConfig(nil, verify)
		old.MinVersion, old.MaxVersion = tls.VersionTLS12, tls.VersionTLS12
		_, serverErr, _ := handshake(t, server, old)
		assert.ErrorContains(t, serverErr, "unsupported versions")
	})
}

func FuzzParseKey(f *testing.F) {
	f.Add(read(f, "testdata/v1-key.txt"))
	f.Fuzz(func(t *testing.T, content string) {
		if key, ok := parseKey(content); ok {
			_, err := selfSigned(key)
			require.NoError(t, err)
		}
	})
}
