package daemon_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/admin"
	"github.com/snakewire/snakewire/internal/server/suspension"
)

func TestARatedMatchGoesOnAfterASuspension(t *testing.T) {
	t.Parallel()
	r := start(t, t.TempDir(), "")
	ada, bob := r.player("ada", newKey(t)), r.player("bob", newKey(t))
	r.duel(ada, bob)

	require.NoError(t, os.Mkdir(suspension.Path(r.data), 0o700))
	_, err := admin.Send(r.data, admin.Request{Verb: admin.Suspend})
	require.ErrorContains(t, err, "the server was not suspended: cannot save")
	ticks := ada.Report().Ticks
	await(t, ada, "play after a failed write", func(v player.View) bool { return v.Link.Ticks > ticks+1 && v.BackBy.IsZero() })
	require.NoError(t, os.Remove(suspension.Path(r.data)))

	assert.Equal(t, "suspended 1 room; start the server within 1 minute to go on", r.ask(admin.Suspend, "").Done)
	ticks = await(t, ada, "the wait", func(v player.View) bool { return !v.BackBy.IsZero() }).Link.Ticks
	r = startOn(t, r.Server.Addr().String(), r.data, "")
	assert.NoFileExists(t, suspension.Path(r.data))
	for _, c := range []*client.Client{ada, bob} {
		v := await(t, c, "more play", func(v player.View) bool { return v.Link.Ticks > ticks })
		assert.EqualValues(t, v.Link.Ticks, v.Match.State.Tick, "every tick was played once")
		assert.Zero(t, v.BackBy)
		assert.Zero(t, v.Link.Desyncs)
		assert.Equal(t, 1, c.Report().Matches)
	}
	bob.Send(&player.Leave{})
	told(t, ada, "Result saved: rating 1016 (+16), won 1 of 1")
}

func TestADamagedSuspensionIsSetAside(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	write(t, suspension.Path(data), "no rooms")
	r := start(t, data, "")
	assert.Regexp(t, `WARN.*is set aside.*it is damaged`, r.logged())
	assert.NoFileExists(t, suspension.Path(data))
	assert.FileExists(t, suspension.Path(data)+".unused")
	assert.NotEmpty(t, r.ask(admin.Rooms, "").Rooms)
}
