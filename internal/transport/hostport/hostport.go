// Package hostport reads a server's address as people type it.
package hostport

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"

	"github.com/snakewire/snakewire/netproto"
)

// maxHost is the longest name in the DNS.
const maxHost = 253

// Parse checks what a player typed, and returns it as HOST:PORT. A port alone, as
// in ":7777", means this machine.
func Parse(typed string) (string, error) { return ParseWithPort(typed, netproto.Port) }

// ParseWithPort is [Parse] with another port for an address that has none.
func ParseWithPort(typed string, usual uint16) (string, error) {
	s := plain(typed)
	name, port := s, strconv.Itoa(int(usual))
	if strings.HasPrefix(s, "[") && strings.HasSuffix(s, "]") {
		name = s[1 : len(s)-1]
	}
	if ip, err := netip.ParseAddr(name); err == nil {
		name = ip.String()
	} else if strings.Contains(s, ":") {
		if name, port, err = net.SplitHostPort(s); err != nil || strings.Contains(s, "://") {
			return "", fmt.Errorf("%q is not an address; write HOST or HOST:PORT, with an IPv6 address in brackets", typed)
		}
		if name == "" {
			name = "localhost"
		}
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 {
		return "", fmt.Errorf("the port in %q must be a number from 1 to 65535", typed)
	}
	if ip, err := netip.ParseAddr(name); err == nil && !strings.ContainsFunc(ip.Zone(), notInZone) {
		return netip.AddrPortFrom(ip, uint16(number)).String(), nil
	}
	// The DNS has a name such as "bücher.example" in ASCII, and package net does not convert it.
	ascii, err := idna.ToASCII(strings.ToLower(name))
	if err != nil || ascii == "" || len(ascii) > maxHost || strings.ContainsFunc(name, notInHostName) {
		return "", fmt.Errorf("%q is not a host's name or address", typed)
	}
	return fmt.Sprintf("%s:%d", ascii, number), nil
}

// notInZone allows a space, which the names of Windows's interfaces have.
func notInZone(r rune) bool { return r != ' ' && notInHostName(r) }

func notInHostName(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune(".-_", r)
}
