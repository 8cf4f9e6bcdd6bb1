package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/server/sshd"
)

// players is a list of keys. Outside the file, its items have commas between them.
func players(key string, into *map[ledger.PlayerID]bool) setting {
	setList := func(items []string) error {
		*into = map[ledger.PlayerID]bool{}
		for _, item := range items {
			id, err := parsePlayer(item)
			if err != nil {
				return err
			}
			(*into)[id] = true
		}
		return nil
	}
	set := func(s string) error { return setList(strings.Split(strings.Trim(s, ", "), ",")) }
	return setting{key: key, quoted: true, set: set, setList: setList}
}

// parsePlayer reads a player's id, or the line of an SSH public key. A note may follow either.
func parsePlayer(item string) (ledger.PlayerID, error) {
	words := strings.Fields(strings.ReplaceAll(item, ",", " "))
	if len(words) == 0 {
		return "", errors.New("one of them is empty")
	}
	if id := ledger.PlayerID(strings.ToLower(words[0])); id.Valid() {
		if len(words) > 1 && ledger.PlayerID(strings.ToLower(words[1])).Valid() {
			return "", errors.New("each id needs quotes of its own, with commas between them")
		}
		return id, nil
	}
	if key, ok := sshd.ParsePlayerKey(strings.Join(words, " ")); ok {
		return ledger.IDOf(key), nil
	}
	return "", fmt.Errorf("%q is neither an id of 32 digits, as 'snake-client id' prints, nor an SSH public key", text.Fit(words[0], 40, 40))
}
