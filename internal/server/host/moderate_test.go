package host

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

func keys(names ...string) map[ledger.PlayerID]bool {
	ids := map[ledger.PlayerID]bool{}
	for _, name := range names {
		ids[ledger.IDOf(name)] = true
	}
	return ids
}

// gather puts players in one room, as members 1, 2 and so on. The one called "guest" has no key.
func (r *fixture) gather(names ...string) (clients []*client) {
	for _, name := range names {
		c := r.dial("192.0.2.1", map[bool]string{false: name}[name == "guest"])
		c.send(&netproto.Hello{Version: netproto.Version, Name: name, Features: netproto.Moderating})
		require.Zero(r.t, c.send(&netproto.Create{Room: "den", OrJoin: true, Settings: longRounds(game.Classic)}))
		clients = append(clients, c)
	}
	return clients
}

func (r *fixture) warnings() (lines []string) {
	for _, e := range r.events {
		if e.Warning {
			lines = append(lines, fmt.Sprintf("%s|%s|%s|%s", e.By, e.What, e.Player, e.Detail))
		}
	}
	return lines
}

func TestOnlyAModeratorActsAndEachActIsLogged(t *testing.T) {
	r := newFixture(t, Options{Moderators: keys("ada", "cy")})
	all := r.gather("ada", "bob", "cy", "eve", "guest")
	ada, bob, eve := all[0], all[1], all[3]
	assert.Equal(t, []*netproto.Permissions{{Moderator: true}}, received[*netproto.Permissions](ada))
	assert.Empty(t, received[*netproto.Permissions](bob))
	act := func(c *client, s netproto.Sanction, member lobby.MemberID, lasts time.Duration) lobby.Code {
		return c.send(&netproto.Moderate{Sanction: s, Member: member, For: lasts, Reason: "spam"})
	}
	assert.Equal(t, lobby.NotOwner, act(bob, netproto.KickPlayer, 4, 0))
	for why, member := range map[string]lobby.MemberID{"herself": 1, "a moderator": 3, "her own address": 5, "nobody": 9} {
		assert.Equal(t, lobby.BadRequest, act(ada, netproto.BanPlayer, member, 0), why)
	}
	assert.Equal(t, lobby.BadRequest, act(ada, 9, 4, 0))
	require.Empty(t, r.warnings())

	require.Zero(t, act(ada, netproto.MutePlayer, 4, time.Hour))
	assert.Equal(t, lobby.Muted, eve.send(&netproto.Say{Text: "hi"}))
	assert.Equal(t, lobby.BadRequest, act(ada, netproto.MutePlayer, 4, time.Minute), "it would shorten the mute")
	require.Zero(t, act(ada, netproto.KickPlayer, 4, 0))
	assert.Equal(t, "a moderator kicked you: spam", eve.refusal.Text)
	require.Zero(t, act(ada, netproto.BanPlayer, 4, 0), "eve has only just left")
	assert.Equal(t, lobby.Banned, r.player("eve").refusal.Code)
	assert.Equal(t, []string{"ada|moderator muted|eve|for 1 hour: spam", "ada|moderator kicked|eve|spam", "ada|moderator banned|eve|with no end: spam"}, r.warnings())
	assert.Equal(t, ledger.IDOf("ada"), r.Bans(r.now)[0].By)

	require.NoError(t, r.Reconfigure(r.now, Options{}))
	assert.Equal(t, lobby.NotOwner, act(ada, netproto.KickPlayer, 2, 0))
	assert.Equal(t, &netproto.Permissions{}, received[*netproto.Permissions](ada)[1])
}

func TestAReportKeepsTheChatUntilItsTimeIsUp(t *testing.T) {
	r := newFixture(t, Options{Moderators: keys("cy"), Remember: time.Hour})
	all, cy := r.gather("ada", "eve"), r.player("cy")
	all[0].send(&netproto.Say{Text: "hello"})
	all[1].send(&netproto.Say{Text: "rude"})
	all[1].send(&netproto.Goodbye{})
	require.Zero(t, all[0].send(&netproto.Moderate{Member: 2, Reason: "insults"}))
	assert.Equal(t, "ada reported eve in den: insults", received[*netproto.Notice](cy)[0].Text)
	records := r.Recent(r.now.Add(59 * time.Minute))
	require.Len(t, records.Reports, 1)
	assert.Equal(t, ledger.IDOf("eve"), records.Reports[0].Player.ID)
	assert.Equal(t, []recent.Line{{Name: "ada", Text: "hello"}, {Name: "eve", Text: "rude", Reported: true}}, records.Reports[0].Chat)
	assert.Len(t, records.Select(recent.Query{Who: "EVE"}).Visits, 1)
	records = r.Recent(r.now.Add(time.Hour))
	assert.Empty(t, records.Reports)
	assert.Empty(t, records.Select(recent.Query{Who: "eve"}).Visits)
}

func TestAClubTakesItsMembersAndCanDoWithoutChat(t *testing.T) {
	r := newFixture(t, Options{Allowed: keys("ada", "bob"), Moderators: keys("cy"), NoChat: true})
	all := r.gather("ada", "bob", "cy")
	assert.Contains(t, r.player("eve").refusal.Text, string(ledger.IDOf("eve")))
	assert.Equal(t, lobby.NotListed, r.hello("192.0.2.1", "", "ada", "").refusal.Code)
	assert.Equal(t, lobby.Muted, all[0].send(&netproto.Say{Text: "hi"}))
	assert.True(t, received[*netproto.Permissions](all[0])[0].NoChat)
	require.NoError(t, r.Reconfigure(r.now, Options{Allowed: keys("ada")}))
	assert.Zero(t, all[0].send(&netproto.Say{Text: "hi"}))
	assert.Equal(t, lobby.NotListed, all[1].refusal.Code)
	assert.True(t, all[1].closed)
}

func TestAnOpenRoomsPasswordIsGuardedAndChangesAtOnce(t *testing.T) {
	locked := func(password string) Options {
		return Options{OpenRooms: []OpenRoom{{Name: "club", Password: password, Settings: longRounds(game.Arena)}}}
	}
	r := newFixture(t, locked("one"))
	ada, bob := r.player("ada"), r.player("bob")
	assert.Equal(t, lobby.NoSuchRoom, ada.send(&netproto.Join{}), "quick play passes it over")
	assert.Equal(t, lobby.WrongPassword, ada.send(&netproto.Join{Room: "club", Password: "guess"}))
	assert.Equal(t, []string{"|wrong password||room"}, r.warnings(), "even a room that nobody has entered")
	require.Zero(t, ada.send(&netproto.Join{Room: "club", Password: "one"}))
	require.NoError(t, r.Reconfigure(r.now, locked("two")))
	assert.Equal(t, lobby.WrongPassword, bob.send(&netproto.Join{Room: "club", Password: "one"}))
	assert.Zero(t, bob.send(&netproto.Join{Room: "club", Password: "two"}))
}

func TestWrongPasswordsAreLoggedAtABoundedRate(t *testing.T) {
	r := newFixture(t, Options{Password: "sesame"})
	r.hello("192.0.2.1", "", "ada", "")
	require.Empty(t, r.warnings(), "giving none is no guess")
	for range 100 {
		r.hello("192.0.2.1", "", "eve", "guess")
	}
	assert.Len(t, r.warnings(), 20)
	for i := range 1000 {
		r.hello(fmt.Sprintf("10.0.%d.%d", i/256, i%256), "", "eve", "guess")
	}
	assert.Equal(t, slices.Repeat([]string{"|wrong password||server"}, 600), r.warnings())
}

func TestTheHistoryHasThoseWhoLeftAndEveryFrame(t *testing.T) {
	r := newFixture(t, Options{History: true, Replays: true})
	ada, bob := r.player("ada"), r.player("bob")
	last := r.play("den", longRounds(game.Classic), ada, bob)
	r.run(time.Second)
	bob.send(&netproto.Leave{})
	r.runUntil("the end", func() bool { return len(r.history) > 0 && r.history[len(r.history)-1].Last })
	m := r.history[len(r.history)-1].Match
	require.Len(t, m.Players, 2)
	assert.Equal(t, []ledger.PlayerID{ledger.IDOf("ada"), ledger.IDOf("bob")}, []ledger.PlayerID{m.Players[0].ID, m.Players[1].ID})
	assert.Equal(t, []uint8{1, 0}, []uint8{m.Players[0].Place, m.Players[1].Place})
	assert.NotZero(t, m.Players[1].Longest)
	state := r.history[0].Start
	for _, u := range r.history {
		for _, f := range u.Frames {
			state.Step(&f.Frame.Frame)
		}
	}
	assert.Equal(t, last.Hash(), state.Hash())
}
