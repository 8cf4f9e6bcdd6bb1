package server

import (
	"crypto/tls"
	"time"

	"github.com/snakewire/snakewire/internal/transport/trust"
)

// Fingerprint names the key that the server shows.
func (s *Server) Fingerprint() trust.Fingerprint {
	return trust.FingerprintOf(s.certificate.Load().Leaf)
}

// SetCertificate changes what new connections are shown. Those that are open go on.
func (s *Server) SetCertificate(cert tls.Certificate) {
	s.certificate.Store(&cert)
	s.do(func(now time.Time) { s.host.SetKey(now, trust.FingerprintOf(cert.Leaf)) })
}

func (s *Server) tlsConfig() *tls.Config {
	config := trust.ServerConfig(s.options.Certificate)
	config.Certificates = nil // or a client that names no host would get the first one for ever
	config.GetCertificate = func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return s.certificate.Load(), nil }
	config.GetConfigForClient = s.throttle.afterHello
	return config
}
