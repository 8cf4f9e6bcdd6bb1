package bots

import (
	"fmt"
	"slices"
	"strings"
)

// A Level is a built-in bot's strength. The zero value is no bot.
type Level uint8

// The levels.
const (
	Easy Level = iota + 1
	Normal
	Hard
)

var levelNames = []string{"none", "easy", "normal", "hard"}

func (l Level) String() string {
	if int(l) < len(levelNames) {
		return levelNames[l]
	}
	return fmt.Sprintf("unknown (%d)", uint8(l))
}

// MarshalText returns the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a level's name.
func (l *Level) UnmarshalText(text []byte) error {
	i := slices.Index(levelNames, strings.ToLower(strings.TrimSpace(string(text))))
	if i < int(Easy) {
		return fmt.Errorf("unknown bot %q: choose easy, normal or hard", text)
	}
	*l = Level(i)
	return nil
}
