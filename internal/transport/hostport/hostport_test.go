package hostport

import (
	"net"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"Example.org": "example.org:7777", " example.org:9000\n": "example.org:9000", ":9000": "localhost:9000",
		"192.0.2.1": "192.0.2.1:7777", "::1": "[::1]:7777", "[::1]": "[::1]:7777", "[fe80::5%eth0]:1": "[fe80::5%eth0]:1",
	} {
		got, err := Parse(typed)
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for typed, cause := range map[string]string{
		"": "not a host", "two words": "not a host", "host:0": "from 1 to 65535", "host:http": "from 1 to 65535",
		"http://host:1": "HOST or HOST:PORT", "a:b:c": "in brackets", "\x1b[2J": "not a host",
	} {
		_, err := Parse(typed)
		assert.ErrorContains(t, err, cause, typed)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("example.org:1")
	f.Add("[fe80::5%eth0]")
	f.Fuzz(func(t *testing.T, typed string) {
		if address, err := Parse(typed); err == nil {
			_, _, err = net.SplitHostPort(address)
			require.NoError(t, err)
			again, err := Parse(address)
			require.NoError(t, err)
			assert.Equal(t, address, again)
		}
	})
}
