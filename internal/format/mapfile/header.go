package mapfile

import (
	"strconv"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
)

// version is the newest format. A file that names none has version 1.
const version = 1

func readHeader(header []line, layout *game.Layout) *text.FileError {
	// The version goes first: a newer format explains whatever else looks wrong.
	for _, l := range header {
		if key, value := l.keyValue(); key == "version" {
			if err := checkVersion(l, value); err != nil {
				return err
			}
		}
	}
	given := map[string]int{}
	for _, l := range header {
		key, value := l.keyValue()
		if given[key] != 0 {
			return l.errorf("%s is already given on line %d", key, given[key])
		}
		switch key {
		case "author", "description": // for whoever reads the file, and may repeat
			continue
		case "version":
		case "name":
			layout.Name = text.Name(value)
			if layout.Name == "" {
				return l.errorf("the name is empty")
			}
		case "players":
			n, err := strconv.Atoi(value)
			if err != nil || n < 2 || n > game.MaxSeats {
				return l.errorf("players is %.24q; it must be one number from 2 to %d", value, game.MaxSeats)
			}
			layout.Players = n
		default:
			return l.errorf("unknown key %.24q: the keys are version, name, players, author and description", key)
		}
		given[key] = l.number
	}
	return nil
}

func checkVersion(l line, value string) *text.FileError {
	switch n, err := strconv.ParseFloat(value, 64); {
	case err == nil && n > version:
		return l.errorf("the format is version %.24s, newer than this release reads (%d): update Snakewire", value, version)
	case err != nil || n != version:
		return l.errorf("the version is %.24q; it names the format, and must be %d", value, version)
	}
	return nil
}

func (l line) keyValue() (key, value string) {
	key, value, _ = strings.Cut(l.text, ":")
	key = strings.ToLower(strings.TrimSpace(key))
	if key == "format" {
		key = "version"
	}
	return key, unquote(strings.TrimSpace(value))
}

func unquote(s string) string {
	for _, q := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}} {
		if rest, ok := strings.CutPrefix(s, q[0]); ok && strings.HasSuffix(rest, q[1]) {
			return strings.TrimSuffix(rest, q[1])
		}
	}
	return s
}
