package portmap

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/huin/goupnp"
	"github.com/huin/goupnp/soap"
)

const (
	// maxAnswer is for one HTTP answer with its headers. A router's description takes a few kB.
	maxAnswer = 128 << 10
	// maxServices is how many of a router's connections are tried.
	maxServices = 4
	// mappingName is shown in the router's settings.
	mappingName = "Snakewire"
)

const (
	errInvalidArgs   refusal = 402 // from some routers, this too means errOnlyPermanent
	errPortTaken     refusal = 718
	errOnlyPermanent refusal = 725
)

// serviceTypes all have the actions used here, with the same arguments.
var serviceTypes = []string{
	"urn:schemas-upnp-org:service:WANIPConnection:2",
	"urn:schemas-upnp-org:service:WANIPConnection:1",
	"urn:schemas-upnp-org:service:WANPPPConnection:1",
}

type upnpRouter struct {
	client      *soap.SOAPClient
	serviceType string
	local       netip.Addr
}

func findUPnP(ctx context.Context, route route) (router, error) {
	location, err := searchSSDP(ctx, route)
	if err != nil {
		return nil, err
	}
	client := confinedClient(route.gateway)
	services, err := fetchServices(ctx, client, location)
	if err != nil {
		return nil, err
	}
	// A router may list a connection for DSL and one for a cable, of which one is in use.
	var best router
	for _, service := range services {
		r := upnpRouter{&soap.SOAPClient{EndpointURL: service.ControlURL.URL, HTTPClient: client}, service.ServiceType, route.local}
		if len(services) == 1 {
			return r, nil
		}
		addr, _ := r.address(ctx)
		if isPublic(addr) {
			return r, nil
		}
		if best == nil || addr.IsGlobalUnicast() {
			best = r
		}
	}
	if best == nil {
		return nil, errors.New("the router has no service that maps ports")
	}
	return best, nil
}

// confinedClient dials the gateway whatever host a URL names. It uses no proxy and follows no
// redirect.
func confinedClient(gateway netip.Addr) http.Client {
	return http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DisableKeepAlives:  true,
			DisableCompression: true,
			DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
				_, port, err := net.SplitHostPort(address)
				if err != nil {
					return nil, err
				}
				dialer := net.Dialer{Timeout: 3 * time.Second} // a dial outlives its request
				conn, err := dialer.DialContext(ctx, "tcp4", net.JoinHostPort(gateway.String(), port))
				if err != nil {
					return nil, err
				}
				return limitedConn{conn, io.LimitReader(conn, maxAnswer)}, nil
			},
		},
	}
}

type limitedConn struct {
	net.Conn
	limited io.Reader
}

func (c limitedConn) Read(p []byte) (int, error) { return c.limited.Read(p) }

// fetchServices does the work of goupnp.DeviceByURL, which can only use a global HTTP client.
func fetchServices(ctx context.Context, client http.Client, location *url.URL) ([]*goupnp.Service, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	var root goupnp.RootDevice
	if err := xml.NewDecoder(response.Body).Decode(&root); err != nil {
		return nil, err
	}
	if base, err := url.Parse(strings.TrimSpace(root.URLBaseStr)); err == nil && base.IsAbs() {
		location = base
	}
	var services []*goupnp.Service
	root.Device.VisitServices(func(s *goupnp.Service) {
		s.ServiceType, s.ControlURL.Str = strings.TrimSpace(s.ServiceType), strings.TrimSpace(s.ControlURL.Str)
		s.SetURLBase(location)
		if slices.Contains(serviceTypes, s.ServiceType) && s.ControlURL.Ok && len(services) < maxServices {
			services = append(services, s)
		}
	})
	return services, nil
}

// The arguments of the actions. Routers need them in this order.
type (
	mappingKey   struct{ NewRemoteHost, NewExternalPort, NewProtocol string }
	mappingEntry struct {
		NewRemoteHost, NewExternalPort, NewProtocol             string
		NewInternalPort, NewInternalClient                      string
		NewEnabled, NewPortMappingDescription, NewLeaseDuration string
	}
)

func keyOf(t target, outside uint16) *mappingKey {
	return &mappingKey{"", strconv.Itoa(int(outside)), string(t.protocol)}
}

func (r upnpRouter) address(ctx context.Context) (netip.Addr, error) {
	var answer struct{ NewExternalIPAddress string }
	err := r.client.PerformActionCtx(ctx, r.serviceType, "GetExternalIPAddress", nil, &answer)
	addr, _ := netip.ParseAddr(strings.TrimSpace(answer.NewExternalIPAddress)) // empty, if it has none
	return addr, asRefusal(err)
}

func (r upnpRouter) add(ctx context.Context, t target, want uint16) (uint16, time.Duration, error) {
	key := keyOf(t, want)
	mapping := mappingEntry{
		NewExternalPort: key.NewExternalPort, NewProtocol: key.NewProtocol,
		NewInternalPort: strconv.Itoa(int(t.port)), NewInternalClient: r.local.String(),
		NewEnabled: "1", NewPortMappingDescription: mappingName, NewLeaseDuration: strconv.Itoa(int(leaseTime.Seconds())),
	}
	err := asRefusal(r.client.PerformActionCtx(ctx, r.serviceType, "AddPortMapping", &mapping, nil))
	if errors.Is(err, errOnlyPermanent) || errors.Is(err, errInvalidArgs) {
		mapping.NewLeaseDuration = "0"
		err = asRefusal(r.client.PerformActionCtx(ctx, r.serviceType, "AddPortMapping", &mapping, nil))
	}
	if errors.Is(err, errPortTaken) {
		// Some routers say so of our own mapping too, from this run or from one that crashed.
		if existing, ok := r.lookUp(ctx, key); ok && r.leadsTo(existing, t) && existing.NewPortMappingDescription == mappingName {
			err = nil
		}
	}
	return want, leaseTime, err
}

func (r upnpRouter) remove(ctx context.Context, t target, outside uint16) error {
	key := keyOf(t, outside)
	// A router that has restarted may have given the port to another machine.
	if existing, ok := r.lookUp(ctx, key); ok && !r.leadsTo(existing, t) {
		return nil
	}
	return asRefusal(r.client.PerformActionCtx(ctx, r.serviceType, "DeletePortMapping", key, nil))
}

func (r upnpRouter) lookUp(ctx context.Context, key *mappingKey) (mappingEntry, bool) {
	var entry mappingEntry
	err := r.client.PerformActionCtx(ctx, r.serviceType, "GetSpecificPortMappingEntry", key, &entry)
	return entry, err == nil
}

func (r upnpRouter) leadsTo(entry mappingEntry, t target) bool {
	return strings.TrimSpace(entry.NewInternalClient) == r.local.String() &&
		strings.TrimSpace(entry.NewInternalPort) == strconv.Itoa(int(t.port))
}

// asRefusal keeps only the code of a SOAP fault.
func asRefusal(err error) error {
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok {
		return refusal(fault.Detail.UPnPError.Errorcode)
	}
	return err
}
