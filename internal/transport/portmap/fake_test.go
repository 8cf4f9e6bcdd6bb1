package portmap

import (
	"cmp"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var loopback = netip.MustParseAddr("127.0.0.1")

const publicAddress = "203.0.113.7"

// A fakeRouter speaks UPnP and NAT-PMP on loopback. To a protocol that is off it gives an answer
// that is of no use, so that a test need not wait for the search to end.
type fakeRouter struct {
	route route
	web   *httptest.Server

	mu           sync.Mutex
	upnp, natpmp bool
	silent       bool
	address      string
	table        map[slot]mapping
	adds         int
	refuse       func(slot, mapping) refusal // may be nil
	grant        func(slot) uint16           // NAT-PMP's choice of port; may be nil
	maxLease     int                         // NAT-PMP's, in seconds
	loseAnswers  bool                        // to requests for a mapping
	location     string
	description  string
	control      string // the path of the service that is in use
}

// A slot is a port on the outside.
type slot struct {
	protocol protocol
	port     uint16
}

type mapping struct {
	client, description string
	port                uint16
	lease               int
}

func newFakeRouter(t *testing.T, methods ...Method) *fakeRouter {
	f := &fakeRouter{
		upnp: slices.Contains(methods, UPnP), natpmp: slices.Contains(methods, NATPMP),
		address: publicAddress, table: map[slot]mapping{}, maxLease: 3600,
		description: describe("", service(serviceTypes[0], "/control")), control: "/control",
	}
	f.web = httptest.NewServer(f)
	t.Cleanup(f.web.Close)
	f.location = f.web.URL + "/description"
	ssdp := f.serveUDP(t, 0, f.answerSearch)
	f.serveUDP(t, 5351, f.answerNATPMP)
	f.route = route{loopback, loopback, [2]netip.AddrPort{ssdp, ssdp}}
	return f
}

func (f *fakeRouter) serveUDP(t *testing.T, port uint16, answer func([]byte) []byte) netip.AddrPort {
	var conn *net.UDPConn
	// NAT-PMP's port is fixed, so another run of these tests may have it for a moment.
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		var err error
		conn, err = net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(loopback, port)))
		if err == nil {
			break
		}
		require.True(t, time.Now().Before(deadline), err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		request := make([]byte, 1500)
		for {
			n, from, err := conn.ReadFromUDPAddrPort(request)
			if err != nil {
				return
			}
			f.change(func() {
				if f.silent {
					return
				}
				if reply := answer(request[:n]); reply != nil {
					_, _ = conn.WriteToUDPAddrPort(reply, from)
				}
			})
		}
	}()
	return conn.LocalAddr().(*net.UDPAddr).AddrPort()
}

func (f *fakeRouter) change(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	do()
}

// mappings lists those that lead to this machine, as "TCP OUTSIDE>INSIDE".
func (f *fakeRouter) mappings() (list []string) {
	f.change(func() {
		for s, m := range f.table {
			if m.client == loopback.String() {
				list = append(list, fmt.Sprintf("%s %d>%d", s.protocol, s.port, m.port))
			}
		}
	})
	slices.Sort(list)
	return list
}

func (f *fakeRouter) add(s slot, m mapping) refusal {
	f.adds++
	if f.refuse != nil {
		if code := f.refuse(s, m); code != 0 {
			return code
		}
	}
	if f.taken(s, m) {
		return errPortTaken
	}
	f.table[s] = m
	return 0
}

func (f *fakeRouter) taken(s slot, m mapping) bool {
	old, ok := f.table[s]
	return ok && (old.client != m.client || old.port != m.port)
}

func (f *fakeRouter) answerNATPMP(request []byte) []byte {
	op, be := request[1], binary.BigEndian
	reply := []byte{0, op | 0x80, 0, 0, 0, 0, 0, 1}
	if !f.natpmp {
		return []byte{2, op | 0x80, 0, 1} // it speaks only PCP
	}
	if op == 0 {
		if f.address == "" {
			reply[3] = byte(errNoAddress)
		}
		return append(reply, netip.MustParseAddr(cmp.Or(f.address, "0.0.0.0")).AsSlice()...)
	}
	s := slot{map[byte]protocol{1: udp, 2: tcp}[op], be.Uint16(request[6:])}
	m := mapping{client: loopback.String(), port: be.Uint16(request[4:]), lease: min(f.maxLease, int(be.Uint32(request[8:])))}
	maps.DeleteFunc(f.table, func(o slot, old mapping) bool { return o.protocol == s.protocol && !f.taken(o, m) })
	if m.lease > 0 {
		if f.grant != nil {
			s.port = f.grant(s)
		}
		for f.taken(s, m) {
			s.port++
		}
		reply[3] = byte(f.add(s, m))
		if f.loseAnswers {
			return nil
		}
	}
	return be.AppendUint32(be.AppendUint16(be.AppendUint16(reply, m.port), s.port), uint32(m.lease))
}

func searchAnswer(location string) []byte {
	return fmt.Appendf(nil, "HTTP/1.1 200 OK\r\nST: %s1\r\nLOCATION: %s\r\n\r\n", gatewayDevice, location)
}

func (f *fakeRouter) answerSearch(request []byte) []byte {
	if !strings.HasPrefix(string(request), "M-SEARCH * HTTP/1.1\r\n") {
		return nil
	}
	return searchAnswer(f.location)
}

func describe(base string, services ...string) string {
	return `<?xml version="1.0"?><root xmlns="urn:schemas-upnp-org:device-1-0"><URLBase>` + base +
		`</URLBase><device><deviceList><device><serviceList>` + strings.Join(services, "") +
		`</serviceList></device></deviceList></device></root>`
}

func service(kind, control string) string {
	return "<service><serviceType>" + kind + "</serviceType><controlURL>" + control + "</controlURL></service>"
}

func (f *fakeRouter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case !f.upnp || f.silent:
		http.NotFound(w, r)
	case r.URL.Path == "/moved":
		http.Redirect(w, r, "/description", http.StatusFound)
	case r.URL.Path == "/description":
		_, _ = fmt.Fprint(w, f.description)
	default:
		body, code := f.act(r)
		body = "<Response>" + body + "</Response>"
		if code != 0 {
			w.WriteHeader(http.StatusInternalServerError)
			body = fmt.Sprintf("<s:Fault><faultstring>[red]words</faultstring><detail><UPnPError><errorCode>%d</errorCode>"+
				"<errorDescription>[red]words</errorDescription></UPnPError></detail></s:Fault>", int(code))
		}
		_, _ = fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`, body)
	}
}

func (f *fakeRouter) act(r *http.Request) (string, refusal) {
	var envelope struct {
		Body struct {
			Action struct {
				XMLName                                      xml.Name
				NewProtocol                                  protocol
				NewExternalPort, NewInternalPort             uint16
				NewInternalClient, NewPortMappingDescription string
				NewLeaseDuration                             int
			} `xml:",any"`
		}
	}
	if err := xml.NewDecoder(r.Body).Decode(&envelope); err != nil {
		return "", errInvalidArgs
	}
	a := envelope.Body.Action
	s := slot{a.NewProtocol, a.NewExternalPort}
	m, exists := f.table[s]
	switch action := a.XMLName.Local; {
	case r.URL.Path != f.control:
		return "", 501
	case action == "GetExternalIPAddress":
		return "<NewExternalIPAddress>" + f.address + "</NewExternalIPAddress>", 0
	case action == "AddPortMapping":
		code := f.add(s, mapping{a.NewInternalClient, a.NewPortMappingDescription, a.NewInternalPort, a.NewLeaseDuration})
		if f.loseAnswers {
			panic(http.ErrAbortHandler)
		}
		return "", code
	case !exists:
		return "", 714
	case action == "DeletePortMapping":
		delete(f.table, s)
		return "", 0
	case action == "GetSpecificPortMappingEntry":
		return fmt.Sprintf("<NewInternalPort>%d</NewInternalPort><NewInternalClient>%s</NewInternalClient>"+
			"<NewPortMappingDescription>%s</NewPortMappingDescription>", m.port, m.client, m.description), 0
	}
	return "", 401
}
