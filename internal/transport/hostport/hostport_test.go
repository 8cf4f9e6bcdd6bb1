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

		"127.0.0.1：7800": "127.0.0.1:7800", "１９２。１６８。１。５：７８００": "192.168.1.5:7800", "［：：１］：９": "[::1]:9", "۱۰.۰.۰.۱:٩": "10.0.0.1:9",
		"192,168,1,5": "192.168.1.5:7777", "\u200e10.0.0.1\u200b:9\u00a0": "10.0.0.1:9", "10.0.0.1 : 9": "10.0.0.1:9",
		"“example.org:9”.": "example.org:9", "`example.org`": "example.org:7777", "<example.org:9/>": "example.org:9", "(10.0.0.1),": "10.0.0.1:7777",
		"snake-client 10.0.0.1:9": "10.0.0.1:9", "Bücher.example": "xn--bcher-kva.example:7777", "my_pc.": "my_pc.:7777", "10.0.0.1.": "10.0.0.1:7777",
		"[fe80::5%イーサネット 2]:1": "[fe80::5%イーサネット 2]:1",
	} {
		got, err := Parse(typed)
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for typed, cause := range map[string]string{
		"": "not a host", "two words": "not a host", "a,b": "not a host", "host:0": "from 1 to 65535", "host:http": "from 1 to 65535",
		"http://host:1": "HOST or HOST:PORT", "a:b:c": "in brackets", "\x1b[2J": "not a host",
	} {
		_, err := Parse(typed)
		assert.ErrorContains(t, err, cause, typed)
	}
}

func TestAPortThatIsTypedWinsOverTheUsualOne(t *testing.T) {
	for typed, want := range map[string]string{"example.org": "example.org:5", "example.org：9": "example.org:9", "::1": "[::1]:5"} {
		got, err := ParseWithPort(typed, 5)
		assert.NoError(t, err)
		assert.Equal(t, want, got)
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
