package sim

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Profile describes a client's link. Jitter and loss apply to each direction on its own.
type Profile struct {
	Name string
	RTT  time.Duration
	// Jitter is the mean of an exponential extra delay, which also reorders packets.
	Jitter time.Duration
	Loss   float64
	// Bursts is the share of the time spent in bursts, which lose everything.
	Bursts     float64
	Duplicates float64
	// Stragglers is the share of packets held back for up to two ticks.
	Stragglers float64
	NoUDP      bool
	// Drift is how much faster the client's clock runs than the server's.
	Drift float64
	// Every so often the link is cut for outageLength, or the client gets a new address.
	OutageEvery, RoamEvery time.Duration
}

const (
	meanBurst    = 30 * time.Millisecond
	maxStraggle  = 200 * time.Millisecond
	outageLength = 3 * time.Second
)

// The five links that the project is measured on.
var (
	LAN       = Profile{Name: "lan", RTT: time.Millisecond, Jitter: 200 * time.Microsecond}
	Broadband = Profile{Name: "broadband", RTT: 40 * time.Millisecond, Jitter: 3 * time.Millisecond, Loss: 0.001}
	Wifi      = Profile{Name: "wifi", RTT: 60 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}
	Far       = Profile{Name: "far", RTT: 200 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.01}
	Awful     = Profile{Name: "awful", RTT: 300 * time.Millisecond, Jitter: 25 * time.Millisecond, Loss: 0.10}
)

// Profiles lists the five.
func Profiles() []Profile { return []Profile{LAN, Broadband, Wifi, Far, Awful} }

// An impairment can be added to any profile.
type impairment struct {
	name  string
	apply func(*Profile)
}

var impairments = []impairment{
	{"burst", func(p *Profile) { p.Bursts = 0.03 }},
	{"dup", func(p *Profile) { p.Duplicates = 0.1 }},
	{"reorder", func(p *Profile) { p.Stragglers = 0.05 }},
	{"no-udp", func(p *Profile) { p.NoUDP = true }},
	{"drift", func(p *Profile) { p.Drift = 0.001 }},
	{"outage", func(p *Profile) { p.OutageEvery = time.Minute }},
	{"roam", func(p *Profile) { p.RoamEvery = time.Minute }},
}

// UnmarshalText reads the name of one of the five, and any impairments after plus signs:
// "wifi+burst+no-udp".
func (p *Profile) UnmarshalText(text []byte) error {
	parts := strings.Split(strings.TrimSpace(string(text)), "+")
	i := slices.IndexFunc(Profiles(), func(p Profile) bool { return p.Name == parts[0] })
	if i < 0 {
		return fmt.Errorf("unknown profile %q: choose lan, broadband, wifi, far or awful", parts[0])
	}
	*p = Profiles()[i]
	for _, name := range parts[1:] {
		i := slices.IndexFunc(impairments, func(a impairment) bool { return a.name == name })
		if i < 0 {
			return fmt.Errorf("unknown affliction %q: choose from burst, dup, reorder, no-udp, drift, outage and roam", name)
		}
		*p = p.with(impairments[i])
	}
	return nil
}

func (p Profile) with(a impairment) Profile {
	a.apply(&p)
	p.Name += "+" + a.name
	return p
}
