package fleet_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/server/fleet"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func file(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func joins(t *testing.T, url string, o fleet.Options) {
	t.Helper()
	n := newNode(t, "right", url, nodeOptions{fleet: o})
	eventually(t, "the fleet", func() bool { return n.member.Status().Joined })
}

func refused(t *testing.T, url string, o fleet.Options) error {
	_, err := tryNode(t, "wrong", url, nodeOptions{fleet: o})
	return err
}

func TestAPasswordGoesInTheURLAndInNoError(t *testing.T) {
	t.Parallel()
	h := newNATSServer(t, func(o *natsd.Options) { o.Username, o.Password = "snake", "hunter2" })
	joins(t, "nats://snake:hunter2@"+h.address(), fleet.Options{})
	for cause, err := range map[string]error{
		"Authorization": refused(t, "nats://snake:hunter3@"+h.address(), fleet.Options{}),
		"must be like":  fleet.CheckURL("nats://snake:hunter3@bad host"),
	} {
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), "hunter")
	}
}

func TestAnNKeySeedServesAsCredentials(t *testing.T) {
	t.Parallel()
	user := must(nkeys.CreateUser())
	h := newNATSServer(t, func(o *natsd.Options) { o.Nkeys = []*natsd.NkeyUser{{Nkey: must(user.PublicKey())}} })
	joins(t, h.address(), fleet.Options{Credentials: file(t, must(user.Seed()))})
	assert.ErrorContains(t, refused(t, h.address(), fleet.Options{Credentials: file(t, []byte("junk"))}), "neither")
}

func TestAJWTServesAsCredentials(t *testing.T) {
	t.Parallel()
	operator, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	system, ours := jwt.NewAccountClaims(must(must(nkeys.CreateAccount()).PublicKey())), jwt.NewAccountClaims(must(account.PublicKey()))
	ours.Limits.DiskStorage = jwt.NoLimit
	resolver := new(natsd.MemAccResolver)
	for _, claims := range []*jwt.AccountClaims{system, ours} {
		require.NoError(t, resolver.Store(claims.Subject, must(claims.Encode(operator))))
	}
	h := newNATSServer(t, func(o *natsd.Options) {
		o.TrustedKeys, o.AccountResolver, o.SystemAccount = []string{must(operator.PublicKey())}, resolver, system.Subject
	})
	token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	joins(t, h.address(), fleet.Options{Credentials: file(t, must(jwt.FormatUserConfig(token, must(user.Seed()))))})
	assert.ErrorContains(t, refused(t, h.address(), fleet.Options{}), "Authorization")
}

func TestTLSChecksBothSides(t *testing.T) {
	t.Parallel()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true,
	}
	der, pool := must(x509.CreateCertificate(rand.Reader, template, template, public, private)), x509.NewCertPool()
	pool.AddCert(must(x509.ParseCertificate(der)))
	h := newNATSServer(t, func(o *natsd.Options) {
		o.TLSTimeout, o.TLSConfig = testTimeout.Seconds(), &tls.Config{
			Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: private}},
			ClientAuth:   tls.RequireAndVerifyClientCert, ClientCAs: pool,
		}
	})
	cert := file(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	key := file(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
	joins(t, "tls://"+h.address(), fleet.Options{CA: cert, Certificate: cert, Key: key})
	assert.ErrorContains(t, refused(t, "tls://"+h.address(), fleet.Options{Certificate: cert, Key: key}), "certificate")
	assert.ErrorContains(t, refused(t, "tls://"+h.address(), fleet.Options{CA: cert, Key: key}), "given together")
}

func TestNATSWithoutJetStreamIsNamed(t *testing.T) {
	t.Parallel()
	h := newNATSServer(t, func(o *natsd.Options) { o.JetStream = false })
	assert.ErrorContains(t, refused(t, h.address(), fleet.Options{}), "start nats-server with -js")
}

func TestSettingsThatJetStreamRefusesAreNamed(t *testing.T) {
	t.Parallel()
	h := newNATSServer(t)
	assert.ErrorContains(t, refused(t, h.address(), fleet.Options{Replicas: 3}), "set nats_replicas to 1")
	for remedy, limits := range map[string]natsd.JetStreamAccountLimits{
		"max_bytes_required": {MaxStore: -1, MaxBytesRequired: true},
		"three more streams": {MaxStore: -1, MaxStreams: 1},
	} {
		require.NoError(t, h.server.GlobalAccount().UpdateJetStreamLimits(map[string]natsd.JetStreamAccountLimits{"": limits}))
		assert.ErrorContains(t, refused(t, h.address(), fleet.Options{}), remedy)
	}
}

// resetter is a proxy with no NATS behind it.
func resetter(t *testing.T) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.(*net.TCPConn).SetLinger(0)
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestAnOutageIsWaitedOut(t *testing.T) {
	t.Parallel()
	assert.NoError(t, refused(t, resetter(t), fleet.Options{}))
	full := newNATSServer(t, func(o *natsd.Options) { o.MaxConn = 1 })
	defer must(nats.Connect(full.address())).Close()
	assert.NoError(t, refused(t, full.address(), fleet.Options{}))
}

func TestAWrongPasswordIsNamedWhileAnotherURLIsDown(t *testing.T) {
	t.Parallel()
	h := newNATSServer(t, func(o *natsd.Options) { o.Username, o.Password = "snake", "hunter2" })
	wrong, down := "nats://snake:hunter3@"+h.address(), resetter(t)
	assert.ErrorContains(t, refused(t, wrong+","+down, fleet.Options{}), "Authorization")
	assert.ErrorContains(t, refused(t, down+" , "+wrong, fleet.Options{}), "Authorization")
	joins(t, down+",nats://snake:hunter2@"+h.address(), fleet.Options{})
}

func TestWrongOptionsAreNamed(t *testing.T) {
	assert.ErrorContains(t, fleet.CheckURL("http://127.0.0.1"), "must be like nats://")
	assert.NoError(t, fleet.CheckURL("nats://127.0.0.1:4222, tls://[::1],127.0.0.1"))
	assert.ErrorContains(t, fleet.CheckPrefix("my.fleet"), "letters, digits")
	assert.ErrorContains(t, fleet.CheckAdvertise("0.0.0.0:7777"), "by which players")
	assert.ErrorContains(t, fleet.CheckAdvertise("localhost:99999"), "from 1 to 65535")
	assert.NoError(t, fleet.CheckAdvertise("::1"))
}
