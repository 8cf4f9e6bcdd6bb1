package sim

import (
	"fmt"
	"math/rand/v2"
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
	// Scans holds all packets now and then, as a laptop's Wi-Fi does while it looks for networks.
	Scans bool
	// Rate is the most bytes a second each way, headers included. With 0 there is no limit.
	Rate int
	// Drift is how much faster the client's clock runs than the server's.
	Drift float64
	// Every so often the link is cut for outageLength, or the client gets a new address.
	OutageEvery, RoamEvery time.Duration
}

const (
	meanBurst    = 30 * time.Millisecond
	maxStraggle  = 200 * time.Millisecond
	outageLength = 3 * time.Second
	// MaxQueue is the longest that a packet waits in the queue, as in an oversized modem buffer.
	MaxQueue = time.Second
)

// The five links that the project is measured on.
var (
	LAN       = Profile{Name: "lan", RTT: time.Millisecond, Jitter: 200 * time.Microsecond}
	Broadband = Profile{Name: "broadband", RTT: 40 * time.Millisecond, Jitter: 3 * time.Millisecond, Loss: 0.001}
	Wifi      = Profile{Name: "wifi", RTT: 60 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}
	Far       = Profile{Name: "far", RTT: 200 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.01}
	Awful     = Profile{Name: "awful", RTT: 300 * time.Millisecond, Jitter: 25 * time.Millisecond, Loss: 0.10}
)

// Two links that delay packets in a way that looks like loss.
var (
	Scanning = Profile{Name: "scanning", RTT: Wifi.RTT, Jitter: Wifi.Jitter, Loss: Wifi.Loss, Scans: true}
	Thin     = Profile{Name: "thin", RTT: 60 * time.Millisecond, Rate: 64_000 / 8}
)

// Profiles lists all the named links.
func Profiles() []Profile { return []Profile{LAN, Broadband, Wifi, Far, Awful, Scanning, Thin} }

// NextScan returns the time until a link's next scan, and how long that lasts.
func NextScan(r *rand.Rand) (after, length time.Duration) {
	between := func(least, most time.Duration) time.Duration {
		return least + time.Duration(r.Int64N(int64(most-least)))
	}
	return between(2*time.Second, 5*time.Second), between(150*time.Millisecond, 300*time.Millisecond)
}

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

// UnmarshalText reads the name of a profile, and any impairments after plus signs:
// "wifi+burst+no-udp".
func (p *Profile) UnmarshalText(text []byte) error {
	parts := strings.Split(strings.TrimSpace(string(text)), "+")
	i := slices.IndexFunc(Profiles(), func(p Profile) bool { return p.Name == parts[0] })
	if i < 0 {
		return fmt.Errorf("unknown profile %q: choose lan, broadband, wifi, far, awful, scanning or thin", parts[0])
	}
	*p = Profiles()[i]
	for _, name := range parts[1:] {
		i := slices.IndexFunc(impairments, func(a impairment) bool { return a.name == name })
		if i < 0 {
			return fmt.Errorf("unknown link fault %q: choose from burst, dup, reorder, no-udp, drift, outage and roam", name)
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
