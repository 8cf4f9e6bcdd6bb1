// Package ledger is what a server remembers of players: results, the records that they add
// up to, and bans. It is pure, and its JSON is what is stored and what a fleet shares, so
// fields may be added but never renamed.
package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"
)

// A PlayerID names a player by a digest of their key, in hex. A guest has none.
type PlayerID string

const idBytes = 16

// IDOf returns the id of a public key, or nothing if that is empty.
func IDOf(key string) PlayerID {
	if key == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(key))
	return PlayerID(hex.EncodeToString(sum[:idBytes]))
}

// Valid reports whether id is one that IDOf could return for a key.
func (id PlayerID) Valid() bool {
	raw, err := hex.DecodeString(string(id))
	return err == nil && len(raw) == idBytes && hex.EncodeToString(raw) == string(id)
}

// Matches reports whether typed is the id, or at least as much of its start as [PlayerID.Tag].
func (id PlayerID) Matches(typed string) bool {
	return len(typed) >= 2*len(id.Tag()) && strings.HasPrefix(string(id), strings.ToLower(typed))
}

// Tag returns the start of the id, which tells equal names apart.
func (id PlayerID) Tag() (tag [4]byte) {
	raw, _ := hex.DecodeString(string(id))
	copy(tag[:], raw)
	return tag
}

// A ResultID is unique among all servers. Ids sort by age.
type ResultID string

// NewResultID makes one from a time and a random number.
func NewResultID(at time.Time, random uint64) ResultID {
	return ResultID(fmt.Sprintf("%012x%016x", max(0, at.UnixMilli()), random))
}

// A Result is what a match, or one life in an endless arena, adds to the leaderboard.
// Results add up to the same records in any order.
type Result struct {
	ID   ResultID  `json:"id"`
	At   time.Time `json:"at"`
	Room string    `json:"room"`
	// Entries has at most one for each player.
	Entries []Entry `json:"entries"`
}

// An Entry is one player's part in a result.
type Entry struct {
	Player  PlayerID `json:"player"`
	Name    string   `json:"name"`
	Longest uint16   `json:"longest"`
	// Played is unset when only the length counts.
	Played bool `json:"played,omitempty"`
	Won    bool `json:"won,omitempty"`
	// Place is lower for those who did better. It is 0 for a player who is not rated.
	Place int `json:"place,omitempty"`
	// Absent is set if a stand-in steered at the end of a match that the player did not win.
	// The rating can then fall, but not rise.
	Absent bool `json:"absent,omitempty"`
	// Team counts from 1, and is 0 where each plays alone.
	Team uint8 `json:"team,omitempty"`
	// Gain is the change in rating, which the server of the match works out with [Result.Rate].
	Gain int `json:"gain,omitempty"`
}

// News is one thing that a server tells the others of its fleet. One field is set.
type News struct {
	Result  *Result  `json:"result,omitempty"`
	Ban     *Ban     `json:"ban,omitempty"`
	Season  *Season  `json:"season,omitempty"`
	Removal *Removal `json:"removal,omitempty"`
}
