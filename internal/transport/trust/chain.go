package trust

import (
	"crypto/x509"
	"net"
)

// authorities is nil for the system's.
var authorities *x509.CertPool

// A Chain is the certificates that a server showed, its own first.
type Chain []*x509.Certificate

// Fingerprint names the server's key.
func (c Chain) Fingerprint() Fingerprint { return FingerprintOf(c[0]) }

// ValidFor reports whether an authority that this system trusts has certified the key for the
// host in HOST:PORT, as a browser would check it. Such a server may change its key unasked.
func (c Chain) ValidFor(address string) bool {
	name, _, err := net.SplitHostPort(address)
	if err != nil || name == "" { // an empty name would match any certificate
		return false
	}
	intermediates := x509.NewCertPool()
	for _, cert := range c[1:] {
		intermediates.AddCert(cert)
	}
	_, err = c[0].Verify(x509.VerifyOptions{DNSName: name, Roots: authorities, Intermediates: intermediates})
	return err == nil
}
