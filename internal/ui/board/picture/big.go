package picture

import "github.com/snakewire/snakewire/internal/client/player"

// Big is what a big screen, such as a projector, shows around the field.
type Big struct {
	WayIn WayIn
	// Live is the match as last seen, and Replay is set while the field shows something else.
	Live   *player.Match
	Replay bool
}

// A WayIn tells the audience how to join. The command has the address in it.
type WayIn struct{ Label, Command, Address string }
