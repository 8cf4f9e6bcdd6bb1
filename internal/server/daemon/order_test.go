package daemon_test

import (
	"crypto/ed25519"
	"crypto/tls"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/admin"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/netproto"
)

func idOf(key *tls.Certificate) ledger.PlayerID {
	return ledger.IDOf(string(key.Leaf.PublicKey.(ed25519.PublicKey)))
}

func TestATrollIsDealtWithAfterARestart(t *testing.T) {
	t.Parallel()
	adaKey, eveKey := newKey(t), newKey(t)
	r := start(t, t.TempDir(), fmt.Sprintf("moderators = ['%s']\nhistory.replays = true", idOf(adaKey)))
	ada, eve := r.player("ada", adaKey), r.player("eve", eveKey)
	r.duel(ada, eve)
	target := eve.View().Room.You
	ada.Send(&netproto.Moderate{Member: target, Reason: "insults"})
	ada.Send(&netproto.Moderate{Sanction: netproto.MutePlayer, Member: target})
	told(t, ada, "You muted eve")
	eve.Send(&player.Leave{})
	told(t, ada, "Result saved")
	r.stop()
	assert.Contains(t, r.logged(), fmt.Sprintf(`player=eve id=%s address=127.0.0.1 by=ada by_id=%s detail="with no end"`, idOf(eveKey), idOf(adaKey)))

	r = start(t, r.data, "")
	assert.Equal(t, "ada", r.ask(admin.Bans, "").Bans[0].ByName)
	assert.Equal(t, "insults", r.ask(admin.Reports, "").Reports[0].Reason)
	matches, err := admin.Send(r.data, admin.Request{Verb: admin.Matches, Last: 5})
	require.NoError(t, err)
	require.Len(t, matches.Matches, 1)
	assert.FileExists(t, matches.Matches[0].Replay)
	r.ask(admin.EndSeason, "spring")
	r.ask(admin.Forget, "Eve")
	assert.Len(t, r.ask(admin.SeasonScores, "spring").Scores, 1)
	assert.Equal(t, fmt.Sprintf("banned %s (eve)", idOf(eveKey)), r.ask(admin.Ban, "eve").Done)
	r.stop()

	start(t, r.data, "remember = '0s'").stop()
	assert.NoFileExists(t, filepath.Join(r.data, "recent.json"))
}

func TestAMuteIsLiftedByANameTakenSince(t *testing.T) {
	t.Parallel()
	key := newKey(t)
	r := start(t, t.TempDir(), "")
	r.player("eve", key)
	r.ask(admin.Mute, "eve")
	angel := r.player("angel", key)
	r.ask(admin.Kick, "angel")
	require.Error(t, ended(t, angel))
	assert.Equal(t, fmt.Sprintf("unmuted %s (eve)", idOf(key)), r.ask(admin.Unmute, "angel").Done)
}

func TestRecentVisitsOfVersionOneAreRead(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	saved, err := os.ReadFile("testdata/recent-v1.json")
	require.NoError(t, err)
	write(t, filepath.Join(data, "recent.json"), string(saved))
	r := start(t, data, "")
	reply, err := admin.Send(data, admin.Request{Verb: admin.Mute, Target: "eve", Address: true})
	require.NoError(t, err)
	assert.Equal(t, "muted 85262adf74518bbb70c7cb94cd6159d9 (eve), 192.0.2.7/32 (eve)", reply.Done)
	var printed strings.Builder
	require.NoError(t, admin.Print(&printed, admin.Reports, r.ask(admin.Reports, ""), admin.Table))
	assert.Contains(t, printed.String(), "from:   ada (guest, 2001:db8::1)\n  reason: insults\n  > eve: rude\n")

	twin := r.player("eve", newKey(t))
	r.ask(admin.Kick, "eve")
	require.Error(t, ended(t, twin))
	_, err = admin.Send(data, admin.Request{Verb: admin.Ban, Target: "eve"})
	assert.ErrorContains(t, err, "any of 2 players")
}

func TestTheFail2banFilterMatchesWrongPasswordsAlone(t *testing.T) {
	t.Parallel()
	conf, err := os.ReadFile("../../../packaging/fail2ban.conf")
	require.NoError(t, err)
	patterns := regexp.MustCompile(`(?m)^(?:failregex =)? +(\^%.*)$`).FindAllStringSubmatch(string(conf), -1)
	prefix := regexp.MustCompile(`(?m)^_journal = (.*)$`).FindStringSubmatch(string(conf))[1]
	for i, format := range []string{"text", "json"} {
		r := start(t, t.TempDir(), "password = 'sesame'\nlog.format = '"+format+"'")
		_, err := r.dial(client.Options{Name: "eve", Password: "guess"})
		require.Error(t, err)
		forged := "\n" + `time=x level=WARN msg="wrong password" address=192.0.2.9 detail=server`
		_, err = admin.Send(r.data, admin.Request{Verb: admin.Announce, Text: forged})
		require.NoError(t, err)
		r.stop()
		filter := regexp.MustCompile("(?m)" + strings.NewReplacer("%(_journal)s", prefix, "<ADDR>", `([0-9a-f.:]+)`).Replace(patterns[i][1]))
		found := filter.FindAllStringSubmatch(r.logged(), -1)
		require.Len(t, found, 1, r.logged())
		assert.Equal(t, "127.0.0.1", found[0][1])
	}
}
