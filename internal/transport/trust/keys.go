package trust

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"math/big"
	"path/filepath"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// maxPEM is room for a long chain of certificates.
const maxPEM = 1 << 20

// ServerCertificate returns the host's own cert.pem and key.pem if dir holds them.
// Otherwise the certificate is that of server.key, which is made on the first start.
func ServerCertificate(dir string) (tls.Certificate, error) {
	certPath, keyPath := filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	certPEM, certErr := userfile.Read(certPath, maxPEM)
	keyPEM, keyErr := userfile.Read(keyPath, maxPEM)
	if userfile.Missing(certErr) && userfile.Missing(keyErr) {
		return loadOrCreate(filepath.Join(dir, "server.key"))
	}
	for _, err := range []error{certErr, keyErr} {
		if err != nil {
			return tls.Certificate{}, fmt.Errorf("your own certificate needs both cert.pem and key.pem: %w", err)
		}
	}
	cert, err := tls.X509KeyPair([]byte(text.DecodeFile(certPEM)), []byte(text.DecodeFile(keyPEM)))
	if err != nil {
		return cert, fmt.Errorf("cannot use %s with %s: %w", certPath, keyPath, err)
	}
	return cert, nil
}

// PlayerCertificate returns the certificate of player.key in dir, which is made on the first
// run. After an error, as in a read-only home, the player can still be a guest.
func PlayerCertificate(dir string) (tls.Certificate, error) {
	return loadOrCreate(filepath.Join(dir, "player.key"))
}

// Ephemeral returns a certificate with a new key that is kept nowhere.
func Ephemeral() (tls.Certificate, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	return selfSigned(key)
}

func loadOrCreate(path string) (tls.Certificate, error) {
	content, err := keyFormat.read(path)
	if userfile.Missing(err) {
		content, err = createKey(path)
	}
	if err != nil {
		return tls.Certificate{}, err
	}
	key, ok := parseKey(content)
	if !ok {
		return tls.Certificate{}, fmt.Errorf(
			"%s is damaged: it holds no Ed25519 key; restore it from a backup, or move it away to get a new identity", path)
	}
	return selfSigned(key)
}

// createKey returns the content of the key file, which another process may make first.
func createKey(path string) (string, error) {
	unlock, err := userfile.Lock(path)
	if err != nil {
		return "", err
	}
	defer unlock()
	content, err := keyFormat.read(path)
	if !userfile.Missing(err) {
		return content, err
	}
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return "", err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return "", err
	}
	content = keyFormat.header() + string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
	return content, userfile.Write(path, []byte(content))
}

func parseKey(content string) (ed25519.PrivateKey, bool) {
	block, _ := pem.Decode([]byte(strings.TrimSpace(content)))
	if block == nil {
		return nil, false
	}
	parsed, err := x509.ParsePKCS8PrivateKey(block.Bytes)
	key, ok := parsed.(ed25519.PrivateKey)
	return key, ok && err == nil
}

// selfSigned wraps a key for TLS. The certificate depends on the key alone, so it need not
// be stored, and neither time nor a wrong clock can make it invalid.
func selfSigned(key ed25519.PrivateKey) (tls.Certificate, error) {
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		Subject:      pkix.Name{CommonName: "snakewire"},
		NotBefore:    time.Unix(0, 0),
		NotAfter:     time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC),
		KeyUsage:     x509.KeyUsageDigitalSignature,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}
