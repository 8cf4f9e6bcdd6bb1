// Package invite reads and writes invites. An invite is one word that holds all that a guest
// needs to enter a room: where the server is, its key, the room, and the secrets that open them.
// The format is in docs/invites.md.
package invite

import (
	"bytes"
	"crypto/sha256"
	"strings"
)

// An Invite leads to one room. It has no String method, so that it is not printed by accident.
type Invite struct {
	// Addresses are HOST:PORT, most needed first. One that does not fit is left out of the word.
	Addresses []string
	Key       Key
	// Room is empty for any room, and in a parsed invite that had space only for the name's hash.
	Room string
	// These are zero where none is needed.
	ServerSecret, RoomSecret Secret

	roomHash []byte
}

// A Key is the first 96 bits of the fingerprint of a server's key.
type Key [12]byte

// KeyOf shortens a fingerprint.
func KeyOf(fingerprint [sha256.Size]byte) Key { return Key(fingerprint[:]) }

// RoomIsHashed reports whether the room must be looked for in the room list, with [Invite.IsRoom].
func (i Invite) RoomIsHashed() bool { return i.roomHash != nil }

// IsRoom reports whether a name is the one whose hash the invite holds.
func (i Invite) IsRoom(name string) bool { return bytes.Equal(hashRoom(name), i.roomHash) }

const roomHashBytes = 3

func hashRoom(name string) []byte {
	sum := sha256.Sum256([]byte(strings.ToLower(name)))
	return sum[:roomHashBytes]
}
