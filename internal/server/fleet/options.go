package fleet

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/transport/hostport"
)

// Options say which fleet to join, and how. The Check functions validate those that are text.
type Options struct {
	// URL names NATS servers, with commas between. It may hold a user and password, or a token.
	URL string
	// Advertise is where players reach this server, as HOST or HOST:PORT. The default is
	// where it listens.
	Advertise string
	// Prefix begins its buckets and subjects, and so tells apart fleets in one NATS account.
	Prefix string
	// Replicas is how many NATS servers keep the fleet's data. It counts when that is first made.
	Replicas int
	// Credentials is a file with a NATS user's JWT and seed, or with an NKey seed alone.
	Credentials string
	// CA is a file of the authorities to trust for NATS. Certificate and Key are shown to it.
	CA, Certificate, Key string

	ttl time.Duration
}

// MaxReplicas is JetStream's own limit.
const MaxReplicas = 5

// CheckURL never repeats the URL, which may hold a secret.
func CheckURL(urls string) error {
	for one := range strings.SplitSeq(urls, ",") {
		one = strings.TrimSpace(one)
		if !strings.Contains(one, "://") {
			one = "nats://" + one
		}
		u, err := url.Parse(one)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) {
			return errors.New("it must be like nats://HOST:4222 or tls://HOST:4222, with commas between several")
		}
	}
	return nil
}

var prefixPattern = regexp.MustCompile(`^[a-zA-Z0-9-]{1,32}$`)

// CheckPrefix accepts what NATS takes in both a subject and a bucket's name.
func CheckPrefix(prefix string) error {
	if !prefixPattern.MatchString(prefix) {
		return fmt.Errorf("%q must be up to 32 letters, digits and hyphens", prefix)
	}
	return nil
}

// CheckAdvertise accepts an address that a client could dial.
func CheckAdvertise(address string) error {
	_, err := WithPort(address, 1)
	return err
}

// advertised returns the address that other servers give to players.
func advertised(given string, listening netip.AddrPort, log *slog.Logger) (string, error) {
	switch addr := listening.Addr().Unmap(); {
	case given != "":
	case !addr.IsUnspecified():
		given = addr.String()
	default:
		given, _ = os.Hostname() // without one, the error below asks for an address
		log.Warn("players will be sent here by this machine's name; if they cannot reach that, use --advertise", "name", given)
	}
	return WithPort(given, listening.Port())
}

// WithPort gives the port to an address that has none, or 0.
func WithPort(given string, port uint16) (string, error) {
	name, digits, err := net.SplitHostPort(given)
	if err != nil {
		name = strings.Trim(given, "[]")
	}
	if digits == "" || digits == "0" {
		digits = strconv.Itoa(int(port))
	}
	if ip, _ := netip.ParseAddr(name); name == "" || ip.IsUnspecified() {
		return "", fmt.Errorf("cannot advertise %q: give the name or address by which players reach this server", given)
	}
	address, err := hostport.Parse(net.JoinHostPort(name, digits))
	if err != nil {
		return "", fmt.Errorf("cannot advertise %q: %w", given, err)
	}
	return address, nil
}
