package portmap

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"
)

const (
	gatewayDevice = "urn:schemas-upnp-org:device:InternetGatewayDevice:"
	searchFormat  = "M-SEARCH * HTTP/1.1\r\nHOST: %s\r\nMAN: \"ssdp:discover\"\r\nMX: 1\r\nST: %s%d\r\n\r\n"
	// searchRepeat allows for Wi-Fi, which does not resend a lost multicast.
	searchRepeat    = 700 * time.Millisecond
	maxSearchAnswer = 2048
)

// searchSSDP returns the URL of the gateway's UPnP description. goupnp's search is not used: it
// always waits 2 s, believes any device on the network, and logs over the game's screen.
func searchSSDP(ctx context.Context, route route) (*url.URL, error) {
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(route.local, 0)))
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer stop()

	answer := make([]byte, maxSearchAnswer)
	for ctx.Err() == nil {
		for _, to := range route.ssdp {
			for version := 1; version <= 2; version++ {
				// A link without multicast can still send to the gateway.
				_, _ = conn.WriteToUDPAddrPort(fmt.Appendf(nil, searchFormat, ssdpGroup, gatewayDevice, version), to)
			}
		}
		_ = conn.SetReadDeadline(time.Now().Add(searchRepeat))
		for ctx.Err() == nil {
			n, from, err := conn.ReadFromUDPAddrPort(answer)
			if errors.Is(err, os.ErrDeadlineExceeded) {
				break
			}
			// Other errors pass: Windows reports here that the gateway's port was closed.
			if err == nil && from.Addr().Unmap() == route.gateway {
				if location, ok := parseSearchAnswer(answer[:n]); ok {
					return location, nil
				}
			}
		}
	}
	return nil, ctx.Err()
}

func parseSearchAnswer(answer []byte) (*url.URL, bool) {
	// Some routers leave out the empty line at the end.
	response, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(append(answer, "\r\n\r\n"...))), nil)
	if err != nil || response.StatusCode != http.StatusOK || !strings.HasPrefix(response.Header.Get("ST"), gatewayDevice) {
		return nil, false
	}
	location, err := response.Location()
	return location, err == nil && location.Scheme == "http"
}
