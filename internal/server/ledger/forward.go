package ledger

import "github.com/snakewire/snakewire/internal/transport/connlimit"

// Site -> connlimit.Network
var Site = connlimit.Network
