package nextserver

import (
	"time"

	"github.com/snakewire/snakewire/netproto"
)

// Follow dials the new host of a party, with a token that is good there or with none. The
// client stays with its server until it is welcomed, and for good if it is not.
func (f *Finder) Follow(now time.Time, host netproto.Server, token netproto.Token) {
	f.start(now, search{kind: follow, token: token}, []netproto.Server{host})
}

// Following reports whether that is under way.
func (f *Finder) Following() bool { return f.search != nil && f.search.kind == follow }
