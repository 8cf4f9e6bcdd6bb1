// Package metrics serves a server's figures for Prometheus, and a health check. It counts
// nothing itself, and so costs nothing until it is asked.
package metrics

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/net/netutil"

	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/fleet"
	"github.com/snakewire/snakewire/internal/transport/bind"
)

const (
	// maxConnections is plenty for a few scrapers and a load balancer.
	maxConnections = 32
	// timeout bounds each request. A server whose lock is held for so long is not healthy.
	timeout = 5 * time.Second
)

// Listen opens the port, so that a wrong one is known before the server says it is ready.
func Listen(address string) (net.Listener, error) {
	listener, err := bind.TCP(address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve metrics: %w; choose another address", err)
	}
	return listener, nil
}

// Serve answers /metrics and /healthz until ctx ends. The member is nil on a lone server.
func Serve(ctx context.Context, listener net.Listener, s *server.Server, member *fleet.Member) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{s, member}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4, DisableCompression: true}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if s.Status().Draining {
			http.Error(w, "draining", http.StatusServiceUnavailable)
			return
		}
		_, _ = fmt.Fprintln(w, "ok")
	})
	web := &http.Server{
		Handler:     http.TimeoutHandler(routes, timeout, "the server is not answering\n"),
		ReadTimeout: timeout, WriteTimeout: 2 * timeout, MaxHeaderBytes: 16 << 10,
	}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	_ = web.Serve(netutil.LimitListener(listener, maxConnections)) // it returns when it is closed
}
