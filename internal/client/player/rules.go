package player

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/lobby"
)

// warnOfMissingRules speaks for an older server, which skips a rule that it does not know without a word.
func (p *Player) warnOfMissingRules(now time.Time, c Command) {
	create, creates := c.(*Create)
	if !creates || p.conns.Welcome == nil {
		return
	}
	if missing := feature.Rules.UsedBy(create.Settings).MissingFrom(p.conns.Welcome.Features); len(missing) > 0 {
		p.lobby.notify(now, lobby.Refusal{Text: fmt.Sprintf("This server is too old for %v, so the room plays without it.", missing)})
		p.revision++
	}
}
