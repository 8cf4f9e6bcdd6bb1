package trust

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/snakewire/snakewire/internal/sys/userfile"
)

const (
	// staleAfter counts from the start of a session, not from its crash, so it is far
	// longer than a seat is held.
	staleAfter = 7 * 24 * time.Hour

	tokenExt = ".ticket"
	lockExt  = ".lock"
)

// A Ticket keeps a seat token on disk, so that a client that was killed and started again
// gets its seat back. It is two files: the token, and a lock that the system releases when
// the process dies. Their names are never used twice, so either can be deleted without a race.
//
// A ticket that cannot be written costs only that resumption, so no method returns an
// error. All may be called from any goroutine.
type Ticket struct {
	mu    sync.Mutex
	base  string       // the path of both files, less the extension
	lock  *flock.Flock // nil when there are no files, and after Close
	token [16]byte
	saved bool
}

// OpenTicket takes over the newest ticket for that server and player's name that no running
// client holds, or else starts an empty one. Tickets live in a folder "tickets" under dir.
func OpenTicket(dir, address, name string) *Ticket {
	dir = filepath.Join(dir, "tickets")
	sum := sha256.Sum256([]byte(strings.ToLower(address) + "\n" + name))
	prefix := hex.EncodeToString(sum[:8]) + "-"

	var found *Ticket
	for _, file := range newestFirst(dir) {
		ext := filepath.Ext(file.Name())
		base := filepath.Join(dir, strings.TrimSuffix(file.Name(), ext))
		switch {
		case ext != tokenExt && ext != lockExt:
		case time.Since(file.ModTime()) > staleAfter:
			removeStale(base, ext)
		case ext == tokenExt && found == nil && strings.HasPrefix(file.Name(), prefix):
			found = takeOver(base)
		}
	}
	if found != nil {
		return found
	}
	_ = os.MkdirAll(dir, 0o700)
	return lockTicket(filepath.Join(dir, prefix+rand.Text()))
}

func newestFirst(dir string) []os.FileInfo {
	entries, _ := os.ReadDir(dir)
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}

// lockTicket returns a ticket that has no lock if another client holds it.
func lockTicket(base string) *Ticket {
	t := &Ticket{base: base}
	lock := flock.New(base + lockExt)
	locked, _ := lock.TryLock()
	if locked {
		t.lock = lock
	}
	return t
}

func takeOver(base string) *Ticket {
	t := lockTicket(base)
	if t.lock == nil {
		return nil
	}
	content, _ := ticketFormat.read(base + tokenExt)
	t.token, t.saved = parseToken(content)
	if !t.saved {
		t.Close()
		return nil
	}
	return t
}

// removeStale removes an old token, or an old lock that has no token, unless its client still runs.
func removeStale(base, ext string) {
	t := lockTicket(base)
	if ext == tokenExt {
		t.Discard()
	}
	t.Close()
}

func parseToken(content string) ([16]byte, bool) {
	token, err := hex.DecodeString(strings.TrimSpace(strings.TrimPrefix(content, ticketFormat.header())))
	if err != nil || len(token) != 16 {
		return [16]byte{}, false
	}
	return [16]byte(token), true
}

// Token returns the seat token, if there is one. The server may have forgotten it by now.
func (t *Ticket) Token() ([16]byte, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.token, t.saved
}

// Save keeps the token that the server gave. It waits for the disk.
func (t *Ticket) Save(token [16]byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.token, t.saved = token, true
	if t.lock != nil {
		_ = userfile.Write(t.base+tokenExt, []byte(ticketFormat.header()+hex.EncodeToString(token[:])+"\n"))
	}
}

// Discard forgets the token, once a goodbye has freed its seat.
func (t *Ticket) Discard() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.token, t.saved = [16]byte{}, false
	if t.lock != nil {
		_ = userfile.Remove(t.base + tokenExt)
	}
}

// Close releases the ticket. A token that was not discarded stays for the next client.
func (t *Ticket) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lock == nil {
		return
	}
	_, err := os.Stat(t.base + tokenExt)
	_ = t.lock.Unlock()
	t.lock = nil
	if userfile.Missing(err) {
		_ = os.Remove(t.base + lockExt)
	}
}
