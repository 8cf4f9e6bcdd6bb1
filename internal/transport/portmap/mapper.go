package portmap

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A mapper finds a router and keeps a lease on it.
type mapper struct {
	ports  Ports
	survey func() network
	timing timing

	lease    *lease // on the router that answered last, or nil
	last     Status // the last that was Open. Its ports are asked for again, to keep invites valid.
	searches sync.WaitGroup
}

func (m *mapper) run(ctx context.Context, report func(Status)) {
	defer m.searches.Wait()
	defer m.release(context.WithoutCancel(ctx))

	n := m.survey()
	reported := n.complete(Status{State: Searching})
	report(reported)
	for {
		status := n.complete(m.refresh(ctx, n))
		if ctx.Err() != nil {
			return
		}
		if status != reported {
			reported = status
			report(status)
		}
		wait := m.timing.renew
		if status.State == Open && m.lease != nil {
			m.last = status
			wait = min(wait, m.lease.lifetime/2)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		n = m.survey()
	}
}

// complete adds what is known without a router's answer.
func (n network) complete(s Status) Status {
	s.IPv6 = n.ipv6
	if !s.Router.IsValid() {
		s.Local = n.ipv4
		if len(n.routes) > 0 && s.Method != Direct {
			s.Router, s.Local = n.routes[0].gateway, n.routes[0].local
		}
	}
	return s
}

// refresh renews the lease, and failing that looks for a router.
func (m *mapper) refresh(ctx context.Context, n network) Status {
	if isPublic(n.ipv4) {
		m.release(ctx)
		return Status{State: Open, Method: Direct, Public: addrPort(n.ipv4, m.ports.Game), SSH: addrPort(n.ipv4, m.ports.SSH)}
	}
	if m.lease != nil && slices.Contains(n.routes, m.lease.route) {
		renewing, cancel := context.WithTimeout(ctx, m.timing.attempt)
		defer cancel()
		if status := m.lease.renew(renewing, m.ports, m.last); status.State == Open {
			return status
		}
	}

	// A router that has restarted may listen on another port, or speak the other protocol.
	ctx, cancel := context.WithTimeout(ctx, m.timing.attempt)
	defer cancel()
	failure := Status{State: NoRouter}
	for found := range m.search(ctx, n.routes) {
		m.release(ctx)
		if ctx.Err() != nil {
			break
		}
		m.lease = found
		status := found.renew(ctx, m.ports, m.last)
		if status.State == Open {
			return status
		}
		// On a tie UPnP wins, so that the report does not change with the order of the answers.
		if status.State > failure.State || status.State == failure.State && status.Method == UPnP {
			failure = status
		}
	}
	return failure
}

// search tries both protocols on each route, side by side, so that a link that cannot send stops
// no other. It yields an empty lease for each answer.
func (m *mapper) search(ctx context.Context, routes []route) <-chan *lease {
	ctx, cancel := context.WithTimeout(ctx, m.timing.search)
	finders := map[Method]func(context.Context, route) (router, error){UPnP: findUPnP, NATPMP: findNATPMP}
	found := make(chan *lease, len(routes)*len(finders))
	var finding sync.WaitGroup
	for _, route := range routes {
		for method, find := range finders {
			finding.Go(func() {
				if router, err := find(ctx, route); err == nil {
					found <- &lease{router: router, method: method, route: route, held: map[target]uint16{}}
				}
			})
		}
	}
	m.searches.Go(func() {
		finding.Wait()
		cancel()
		close(found)
	})
	return found
}

// release removes the mappings. If ctx ends first, the lease stays for the next call.
func (m *mapper) release(ctx context.Context) {
	if m.lease == nil {
		return
	}
	removing, cancel := context.WithTimeout(ctx, m.timing.remove)
	defer cancel()
	var all sync.WaitGroup
	for t, outside := range m.lease.held {
		all.Go(func() { _ = m.lease.router.remove(removing, t, outside) }) // what stays runs out
	}
	all.Wait()
	if ctx.Err() == nil {
		m.lease = nil
	}
}
