package feature

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// later pretends that two rules came after version 1.
var later = Table{
	{Name: "trails", Bit: 1 << 30, UsedBy: func(r game.Rules) bool { return r.Mode == game.Trails }},
	{Name: "hunger", Bit: 1 << 31, UsedBy: func(r game.Rules) bool { return r.Hunger }},
}

func TestSettingsNeedOnlyTheRulesThatTheyUse(t *testing.T) {
	classic, trails := lobby.DefaultSettings(game.Classic), lobby.DefaultSettings(game.Trails)
	hungry := classic
	hungry.Rules.Hunger = true
	assert.Empty(t, later.UsedBy(classic))
	assert.EqualValues(t, 1<<30, later.UsedBy(classic, trails).Bits())
	assert.Equal(t, "trails and hunger", later.UsedBy(hungry, trails).String())
	assert.Equal(t, "hunger", later.UsedBy(hungry, trails).MissingFrom(netproto.Mirroring|1<<30).String())
}

func TestAFileThatNeedsAnUnknownRuleNamesIt(t *testing.T) {
	assert.NoError(t, later.Check(later.Names()))
	assert.EqualError(t, later.Check([]string{"hunger", "boost\x07"}), `it uses the rule "boost"; update Snakewire`)
}

// This fails when a mode is added without its row in the table.
func TestEveryModeAfterVersion1HasABitOfItsOwn(t *testing.T) {
	version1 := []game.Mode{game.Classic, game.Arena, game.Royale, game.Trails}
	for _, mode := range game.Modes() {
		assert.Equal(t, slices.Contains(version1, mode), len(Rules.UsedBy(lobby.DefaultSettings(mode))) == 0, mode)
	}
	const transport = netproto.Mirroring | netproto.Redirecting | netproto.Redirected | netproto.FairLag
	assert.Equal(t, len(Rules), bits.OnesCount32(uint32(Rules.Bits()&^transport)))
}
