package ledger

import (
	"net/netip"
	"time"
)

// A Ban keeps a player or a range of addresses off the server, or only out of its chat.
// Of two with the same Key the later wins, so an unban is a ban that is Lifted.
type Ban struct {
	// One of Player and Addresses is set.
	Player    PlayerID     `json:"player,omitempty"`
	Addresses netip.Prefix `json:"addresses,omitzero"`
	Mute      bool         `json:"mute,omitempty"`
	// Name is what the player was called at the time.
	Name   string    `json:"name,omitempty"`
	Reason string    `json:"reason,omitempty"`
	At     time.Time `json:"at"`
	// Until is zero for a ban with no end.
	Until  time.Time `json:"until,omitzero"`
	Lifted bool      `json:"lifted,omitempty"`
	// By and ByName are the moderator who made it. They are empty for the server's admin.
	By     PlayerID `json:"by,omitempty"`
	ByName string   `json:"by_name,omitempty"`
}

// Target returns the player's id or the addresses.
func (b Ban) Target() string {
	if b.Player != "" {
		return string(b.Player)
	}
	return b.Addresses.Masked().String()
}

// Key is the same for a ban and for whatever replaces or lifts it.
func (b Ban) Key() string {
	if b.Mute {
		return "mute " + b.Target()
	}
	return "ban " + b.Target()
}

// Valid reports whether the ban has one target.
func (b Ban) Valid() bool {
	return b.Player.Valid() && !b.Addresses.IsValid() || b.Player == "" && b.Addresses.IsValid()
}

// Holds reports whether the ban is in force.
func (b Ban) Holds(now time.Time) bool { return !b.Lifted && (b.Until.IsZero() || now.Before(b.Until)) }

// Covers reports whether the ban applies to a client.
func (b Ban) Covers(id PlayerID, addr netip.Addr) bool {
	return b.Player != "" && b.Player == id || b.Addresses.Contains(addr.Unmap().WithZone(""))
}
