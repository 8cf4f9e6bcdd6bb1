package config

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/server/sshd"
)

// players is a list of keys, one to a line or to an item. A value of one line may have commas between them.
func players(key string, into *map[ledger.PlayerID]bool) setting {
	setList := func(items []string) error {
		*into = map[ledger.PlayerID]bool{}
		for _, item := range items {
			lines := keyLines(item)
			if len(lines) == 0 { // which must not open a club's server
				return errors.New("one of them is empty")
			}
			for _, line := range lines {
				id, err := parsePlayer(line)
				if err != nil {
					return err
				}
				(*into)[id] = true
			}
		}
		return nil
	}
	set := func(s string) error {
		lines := keyLines(s)
		if len(lines) == 1 {
			return setList(strings.Split(strings.Trim(lines[0], ", "), ","))
		}
		return setList([]string{s})
	}
	return setting{key: key, quoted: true, set: set, setList: setList}
}

// keyLines leaves out blank lines and comments, as an authorized_keys file may have.
func keyLines(s string) (lines []string) {
	for line := range strings.Lines(s) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// parsePlayer reads a player's id, or the line of an SSH public key. A note may stand beside either.
func parsePlayer(line string) (ledger.PlayerID, error) {
	words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
	var found []ledger.PlayerID
	for i, word := range words {
		if id := ledger.PlayerID(strings.ToLower(word)); id.Valid() {
			found = append(found, id)
		} else if key, ok := sshd.ParsePlayerKey(strings.Join(words[i:min(i+2, len(words))], " ")); ok {
			found = append(found, ledger.IDOf(key))
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("%q is neither an id of 32 digits, as 'snake-client id' prints, nor an SSH public key", text.Fit(strings.TrimSpace(line), 40, 40))
	case 1:
		return found[0], nil
	}
	return "", errors.New("each id or key needs a line or quotes of its own")
}
