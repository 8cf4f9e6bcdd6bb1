// Package portmap asks the home router, by UPnP or NAT-PMP, to forward a port to this machine.
// docs/routers.md describes what real routers do.
//
// A router is not trusted. Nothing is sent to an address that it names, its answers have a
// limited size, and none of its text is passed on.
package portmap

import (
	"context"
	"net/netip"
	"time"
)

// Ports are the ones on which this machine listens.
type Ports struct {
	Game uint16 // TCP and UDP
	SSH  uint16 // TCP, or 0 for none
}

// A State says whether there is a way in by IPv4, or why there is none.
type State int

// Of two causes, the later one says more, and is the one reported.
const (
	Searching     State = iota
	Open                // the router agreed, which does not prove that anything will arrive
	NoRouter            // no router answered
	Refused             // a router answered, and mapped no port
	SharedAddress       // the router has no public address of its own
)

func (s State) String() string {
	return [...]string{
		Searching:     "asking the router",
		Open:          "the router agreed",
		NoRouter:      "no router answered",
		Refused:       "the router refused",
		SharedAddress: "the provider shares one address",
	}[s]
}

// A Method is how the way in was opened, or was refused.
type Method string

const (
	UPnP   Method = "UPnP"
	NATPMP Method = "NAT-PMP"
	Direct Method = "direct" // this machine has a public address, and no router was asked
)

// A Status is all that is known of the ways in. An address that is not known is the zero value.
type Status struct {
	State  State
	Method Method
	Detail string // more on a cause, such as "UPnP error 606". It holds none of the router's text.

	Public  netip.AddrPort // leads to Ports.Game, while Open. The port may be another.
	TCPOnly bool           // the router would not map the same port for UDP
	SSH     netip.AddrPort // leads to Ports.SSH, if the router mapped that too

	IPv6   netip.Addr // this machine's global address, in any State. A firewall may block it.
	Local  netip.Addr // this machine on the router's network: where to forward a port by hand
	Router netip.Addr
}

// Run keeps the ports mapped until ctx ends. Then it removes the mappings and returns, within 2 s.
//
// It calls report, on the caller's goroutine, with each Status that differs from the last: at
// once with Searching, within 5 s with the outcome, and later when that changes. After a failure
// it keeps trying.
func Run(ctx context.Context, ports Ports, report func(Status)) {
	m := mapper{ports: ports, survey: surveyNetwork, timing: timing{
		search:  2500 * time.Millisecond,
		attempt: 4500 * time.Millisecond,
		renew:   30 * time.Second,
		remove:  time.Second,
	}}
	m.run(ctx, report)
}

type timing struct {
	search  time.Duration // for a router to answer at all
	attempt time.Duration // for the search and the mappings together
	renew   time.Duration // between renewals, which also show a restart or a new public address
	remove  time.Duration // for removing all mappings
}
