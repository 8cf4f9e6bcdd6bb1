package trust

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"unicode"

	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// KnownServers remembers the key that each server showed first. Its file has a line of
// "ADDRESS FINGERPRINT" for each, and comments after "#". Several goroutines and several
// processes may use it at once.
type KnownServers struct {
	path string

	mu      sync.Mutex
	unsaved map[string]Fingerprint // what could not be written; it overrides the file
}

// ChangedError says that a server shows another key than the one remembered.
type ChangedError struct {
	Address  string
	Old, New Fingerprint
	// Path is the file that remembers Old.
	Path string

	known *KnownServers
}

// Accept remembers New in place of Old.
func (e *ChangedError) Accept() error { return e.known.Accept(e.Address, e.New) }

func (e *ChangedError) Error() string {
	return fmt.Sprintf("the key of %s has changed from %v to %v: it was set up anew, or someone is posing as it\n"+
		"if its host confirms the new key, delete the line for %[1]s from %[4]s", e.Address, e.Old, e.New, e.Path)
}

// OpenKnownServers returns the servers remembered in a file, which need not exist.
func OpenKnownServers(path string) *KnownServers {
	return &KnownServers{path: path, unsaved: map[string]Fingerprint{}}
}

// Check accepts a server whose key is the remembered one, and remembers a new server. For
// another key it returns a *ChangedError. What cannot be saved is remembered in memory.
func (k *KnownServers) Check(address string, f Fingerprint) error {
	address, err := entryAddress(address)
	if err != nil {
		return err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if old, ok := k.unsaved[address]; ok {
		return k.compare(address, old, f)
	}
	// A home that is closed to this user counts as an empty one.
	content, err := knownFormat.read(k.path)
	if err != nil && !userfile.Missing(err) && !errors.Is(err, fs.ErrPermission) {
		return err
	}
	if found, err := k.match(content, address, f); found {
		return err
	}
	return k.remember(address, f, false)
}

// Accept replaces whatever is remembered for address. What cannot be saved is remembered
// in memory.
func (k *KnownServers) Accept(address string, f Fingerprint) error {
	address, err := entryAddress(address)
	if err != nil {
		return err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.remember(address, f, true)
}

func (k *KnownServers) remember(address string, f Fingerprint, replace bool) error {
	unlock, err := userfile.Lock(k.path)
	if err != nil {
		k.unsaved[address] = f
		return nil
	}
	defer unlock()
	content, err := knownFormat.read(k.path)
	if errors.Is(err, fs.ErrPermission) {
		k.unsaved[address] = f
		return nil
	} else if err != nil && !userfile.Missing(err) {
		return err
	}
	// Another process may have met this server since the last look.
	if found, err := k.match(content, address, f); found && !replace {
		return err
	}
	delete(k.unsaved, address)
	if err := userfile.Write(k.path, []byte(withEntry(content, address, f))); err != nil {
		k.unsaved[address] = f
	}
	return nil
}

// match reports whether any line is about address, and if so why none of them matches f.
// Several lines give a server several keys. A damaged line stops only its own server.
func (k *KnownServers) match(content, address string, f Fingerprint) (found bool, err error) {
	for i, line := range strings.Split(content, "\n") {
		value, ok := entryFor(line, address)
		if !ok {
			continue
		}
		old, ok := parseFingerprint(value)
		if ok && old == f {
			return true, nil
		}
		err = k.compare(address, old, f)
		if !ok {
			err = fmt.Errorf("%s:%d: the fingerprint of %s is damaged; mend or delete that line", k.path, i+1, address)
		}
	}
	return err != nil, err
}

func (k *KnownServers) compare(address string, old, f Fingerprint) error {
	if old != f {
		return &ChangedError{Address: address, Old: old, New: f, Path: k.path, known: k}
	}
	return nil
}

// entryAddress spells an address as one word. Windows puts spaces in the zones of IPv6.
func entryAddress(address string) (string, error) {
	word := strings.ToLower(strings.Join(strings.Fields(address), "_"))
	if word == "" || word == "snakewire" || strings.ContainsFunc(word, unicode.IsControl) || word[0] == '#' {
		return "", fmt.Errorf("%q is not a server's address", address)
	}
	return word, nil
}

// entryFor returns the word after address, if the line is about it.
func entryFor(line, address string) (string, bool) {
	words := append(strings.Fields(line), "", "")
	value, _, _ := strings.Cut(words[1], "#")
	return value, strings.ToLower(words[0]) == address
}

// withEntry keeps every line that is not about address as it is.
func withEntry(content, address string, f Fingerprint) string {
	var out strings.Builder
	if strings.TrimSpace(content) == "" {
		content = knownFormat.header()
	}
	for line := range strings.Lines(content) {
		if _, ok := entryFor(line, address); !ok {
			out.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return out.String() + address + " " + f.String() + "\n"
}
