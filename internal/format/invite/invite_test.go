package invite

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/format/text"
)

var (
	key      = Key([]byte("twelve bytes"))
	secret   = Secret([]byte("8 bytes!"))
	longRoom = strings.Repeat("蛇", text.NameWidth/2)

	onLAN    = Invite{Addresses: []string{"192.168.1.10:7777"}, Key: key, Room: "ada's game", ServerSecret: secret}
	onServer = Invite{Addresses: []string{"example.org:7000"}, Key: key, Room: "den", ServerSecret: secret, RoomSecret: SecretFor("hush")}
	fullest  = Invite{
		Addresses: []string{"203.0.113.9:40001", "192.168.1.10:7778", "[2001:db8:1:2:3:4:5:6]:7778"},
		Key:       key, Room: longRoom, ServerSecret: secret,
	}
)

func TestVersionOneIsReadAndWritten(t *testing.T) {
	fixture, err := os.ReadFile("testdata/version1.txt")
	require.NoError(t, err)
	words := strings.Fields(string(fixture))
	require.Equal(t, words, []string{onLAN.Word(), onServer.Word(), fullest.Word()})
	hashed := fullest
	hashed.Room, hashed.roomHash = "", hashRoom(longRoom)
	for n, want := range []Invite{onLAN, onServer, hashed} {
		got, err := Parse(words[n])
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.Regexp(t, `^[a-z0-9]{1,100}$`, words[n])
	}
}

func TestAHashedRoomIsFoundInAnyCase(t *testing.T) {
	i := fullest
	i.Room = "Ada Lovelace's game"
	i, err := Parse(i.Word())
	require.NoError(t, err)
	assert.True(t, i.RoomIsHashed())
	assert.True(t, i.IsRoom("ada lovelace's GAME"))
	assert.False(t, i.IsRoom("Ada's game"))
}

func TestWhatDoesNotFitIsLeftOut(t *testing.T) {
	name := strings.Repeat("a", MaxHostName)
	usual := []string{"203.0.113.9:7777", "192.168.1.10:7777", "[2001:db8::6]:7777", "100.64.0.7:7777"}
	for _, c := range []struct {
		roomSecret  Secret
		given, kept []string
	}{
		{given: usual, kept: usual},
		{roomSecret: secret, given: usual, kept: []string{usual[0], usual[1], usual[3]}},
		{given: []string{name + ":1", usual[0]}, kept: []string{name + ":1"}},
		{given: []string{name + "a:1", usual[0]}, kept: usual[:1]},
		{given: []string{"", "no port", "[fe80::1%eth0]:7777", "[::ffff:10.0.0.1]:7777"}, kept: []string{"[fe80::1]:7777", "10.0.0.1:7777"}},
	} {
		i, err := Parse(Invite{Addresses: c.given, Room: longRoom, ServerSecret: secret, RoomSecret: c.roomSecret}.Word())
		require.NoError(t, err)
		assert.Equal(t, c.kept, i.Addresses)
	}
}

func TestAnInviteSurvivesAChat(t *testing.T) {
	word := fullest.Word()
	pasted := []string{
		strings.ToUpper(word), "S" + word[1:], " " + word + "\r\n", "<" + word + ">.", "`" + word + "`", "“" + word + "”", "*" + word + "*",
		"invite: " + word, "snake-client " + word + " --name bob", "hi" + word, "Join me! " + word + ", see you there",
	}
	for at := range word {
		for _, lineBreak := range []string{"\r\n", "\n> ", " ", "-\n", "\u00ad", "\u200b"} {
			pasted = append(pasted, word[:at]+lineBreak+word[at:])
		}
	}
	for _, typed := range pasted {
		i, err := Parse(typed)
		require.NoError(t, err, typed)
		require.Equal(t, word, i.Word())
	}
}

func TestDamageIsCalledDamage(t *testing.T) {
	word := onLAN.Word()
	damaged := []string{word + "a", word[:8], word[len(word)-32:], "Here. " + word[:40] + "."}
	for at := range word {
		damaged = append(damaged, word[:at]+word[at+1:], word[:max(at, 8)])
		for _, c := range "a72019." {
			damaged = append(damaged, word[:at]+string(c)+word[at+1:])
		}
	}
	for _, typed := range damaged {
		if typed != word {
			_, err := Parse(typed)
			require.ErrorContains(t, err, "damaged", typed)
			require.True(t, Resembles(typed), typed)
		}
	}
	_, err := Parse("snk2" + word[4:])
	assert.ErrorIs(t, err, ErrNewer)
}

func TestAHostsNameIsNoInvite(t *testing.T) {
	for _, address := range []string{
		"", "snk1", "snk1:7777", "snk1production.example.org", "snakewire-server-7d9f8c6b5d-abcde-eu-west", "[2001:db8::7]:7777",
		strings.Repeat("a2", 28) + ".onion", "a0123456789abcdef0123456789abcde-1.elb.example.com:7777",
	} {
		assert.False(t, Resembles(address), address)
	}
}

func TestASecretStandsForItsPassword(t *testing.T) {
	sent := SecretFor("hush").Password()
	assert.True(t, Opens("hush", "hush"))
	assert.True(t, Opens("hush", sent))
	assert.False(t, Opens("hash", sent))
	assert.False(t, Opens("hush", ""))
	assert.Equal(t, SecretFor("hush"), SecretFor(sent), "an invited guest passes on the same secret")
	assert.Zero(t, SecretFor(""))
}

// FuzzParse takes its input both as typed and as a body, since no mutation would pass the checksum.
func FuzzParse(f *testing.F) {
	for _, i := range []Invite{onLAN, onServer, fullest} {
		raw, _ := letters.DecodeString(i.Word()[len(prefix+version):])
		f.Add([]byte(i.Word()))
		f.Add(raw[:len(raw)-checksumBytes])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, typed := range []string{string(data), prefix + version + letters.EncodeToString(withChecksum(data[:len(data):len(data)]))} {
			i, err := Parse(typed)
			if err != nil {
				continue
			}
			assert.NotEmpty(t, i.Addresses)
			assert.LessOrEqual(t, len(i.Word()), MaxLength)
			for _, shown := range append(i.Addresses, i.Room) {
				assert.NotRegexp(t, `\p{Cc}`, shown)
			}
		}
	})
}
