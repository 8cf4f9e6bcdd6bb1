package portmap

import (
	"context"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAPermanentLeaseIsTakenAndRemoved(t *testing.T) {
	for _, code := range []refusal{725, 402} {
		t.Run(code.Error(), func(t *testing.T) {
			f := newFakeRouter(t, UPnP)
			f.change(func() { f.refuse = func(_ slot, m mapping) refusal { return code * refusal(min(m.lease, 1)) } })
			r := startOn(t, f.network, game, once)
			r.open()
			assert.Equal(t, both(7777), f.mappings())
			r.stop()
			assert.Empty(t, f.mappings())
		})
	}
}

func TestOurOwnMappingIsKeptWhenTheRouterCallsItTaken(t *testing.T) {
	f := newFakeRouter(t, UPnP)
	f.change(func() {
		f.table[slot{tcp, 7777}] = mapping{client: "127.0.0.1", port: 7777, description: "Snakewire"} // from a crash
		f.refuse = func(s slot, _ mapping) refusal {
			if _, ok := f.table[s]; ok {
				return 718
			}
			return 0
		}
	})
	r := startOn(t, f.network, game, often)
	assert.Equal(t, uint16(7777), r.open().Public.Port())
	f.awaitAdds(t, 6)
	assert.Empty(t, r.reports)
	r.stop()
	assert.Empty(t, f.mappings())
}

func TestDescriptions(t *testing.T) {
	ip, ppp := service(serviceTypes[1], "/control"), service(serviceTypes[2], "/control")
	for name, c := range map[string]struct {
		description string
		want        State
	}{
		"version 1":               {describe("", ip), Open},
		"PPP":                     {describe("", ppp), Open},
		"an idle service first":   {describe("", service(serviceTypes[1], "/idle"), ppp), Open},
		"spaces and line ends":    {describe("\r\n", service("\r\n "+serviceTypes[1]+" ", " control\r\n")), Open},
		"no service that maps":    {describe("", service("urn:schemas-upnp-org:service:Layer3Forwarding:1", "/control")), NoRouter},
		"a control URL of a file": {describe("", service(serviceTypes[1], "file:///control")), NoRouter},
		"too large":               {describe("", strings.Repeat(" ", maxAnswer), ip), NoRouter},
		"not XML":                 {"\x1b[2J", NoRouter},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFakeRouter(t, UPnP)
			f.change(func() { f.description = c.description })
			assert.Equal(t, c.want, startOn(t, f.network, game, once).next().State)
		})
	}
}

// The fake listens on IPv4 alone, so a request that went where the URL says would fail.
func TestAURLLeadsOnlyToTheGateway(t *testing.T) {
	for name, point := range map[string]func(f *fakeRouter, elsewhere string){
		"location": func(f *fakeRouter, url string) { f.location = url + "/description" },
		"base":     func(f *fakeRouter, url string) { f.description = describe(url, service(serviceTypes[0], "/control")) },
		"control": func(f *fakeRouter, url string) {
			f.description = describe("", service(serviceTypes[0], url+"/control"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFakeRouter(t, UPnP)
			f.change(func() { point(f, strings.Replace(f.web.URL, "127.0.0.1", "[::1]", 1)) })
			startOn(t, f.network, game, once).open()
		})
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	f := newFakeRouter(t, UPnP)
	f.change(func() { f.location = f.web.URL + "/moved" })
	assert.Equal(t, NoRouter, startOn(t, f.network, game, once).next().State)
}

func TestAnAddressThatIsTextIsNotShown(t *testing.T) {
	f := newFakeRouter(t, UPnP)
	for _, address := range []string{"[red]words", "2001:db8::1%[red]words"} {
		f.change(func() { f.address = address })
		assert.Equal(t, "the router has no public address", startOn(t, f.network, game, once).next().Detail)
	}
}

func TestOnlyTheGatewayMayAnswerASearch(t *testing.T) {
	f := newFakeRouter(t, UPnP)
	location, err := searchSSDP(withTimeout(t, patience), f.route)
	if assert.NoError(t, err) {
		assert.Equal(t, f.web.URL+"/description", location.String())
	}
	other := f.route
	other.gateway = netip.MustParseAddr("127.0.0.2") // nothing is sent to it
	_, err = searchSSDP(withTimeout(t, 100*time.Millisecond), other)
	assert.Error(t, err)
}

func TestParseSearchAnswer(t *testing.T) {
	const location = "http://192.168.1.1:5000/root.xml"
	clean := string(searchAnswer(location))
	for _, answer := range []string{
		clean, strings.TrimSpace(clean), strings.ReplaceAll(clean, "\r", ""), strings.Replace(clean, "LOCATION: ", "Location:", 1),
	} {
		got, ok := parseSearchAnswer([]byte(answer))
		if assert.True(t, ok, answer) {
			assert.Equal(t, location, got.String())
		}
	}
	for old, other := range map[string]string{"200": "404", "InternetGateway": "Media", "http:": "ftp:", "LOCATION": "X"} {
		_, ok := parseSearchAnswer([]byte(strings.Replace(clean, old, other, 1)))
		assert.False(t, ok, other)
	}
}

func FuzzParseSearchAnswer(f *testing.F) {
	f.Add(searchAnswer("http://192.168.1.1:5000/root.xml"))
	f.Fuzz(func(t *testing.T, answer []byte) {
		if location, ok := parseSearchAnswer(answer); ok {
			assert.Equal(t, "http", location.Scheme)
		}
	})
}

func withTimeout(t *testing.T, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}
