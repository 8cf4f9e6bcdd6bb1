package trust

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// open returns a ticket and the first byte of its token, which is 0 if it has none.
func open(t *testing.T, dir, address, name string) (*Ticket, byte) {
	ticket := OpenTicket(dir, address, name)
	t.Cleanup(ticket.Close)
	token, ok := ticket.Token()
	assert.Equal(t, token != [16]byte{}, ok)
	return ticket, token[0]
}

// crash leaves what a killed client leaves: both files, and nobody holding the lock.
func crash(t *testing.T, dir, name string, token byte) *Ticket {
	ticket, _ := open(t, dir, office, name)
	ticket.Save([16]byte{token})
	require.NoError(t, ticket.lock.Unlock())
	return ticket
}

func ticketFiles(dir string) []os.FileInfo { return newestFirst(filepath.Join(dir, "tickets")) }

func TestATicketResumesOnlyItsServerAndName(t *testing.T) {
	dir := t.TempDir()
	crash(t, dir, "ada", 7)
	_, token := open(t, dir, office, "bob")
	assert.Zero(t, token)
	_, token = open(t, dir, "other:7777", "ada")
	assert.Zero(t, token)
	_, token = open(t, dir, office, "ada")
	assert.EqualValues(t, 7, token)
}

func TestRunningClientsKeepTheirOwnTickets(t *testing.T) {
	dir := t.TempDir()
	running, _ := open(t, dir, office, "ada")
	running.Save([16]byte{1})
	crash(t, dir, "ada", 2)

	var clients sync.WaitGroup
	var taken atomic.Int32
	for range 8 {
		clients.Go(func() {
			_, token := open(t, dir, office, "ada")
			taken.Add(int32(token))
		})
	}
	clients.Wait()
	assert.EqualValues(t, 2, taken.Load(), "one client gets the crashed ticket, and none the running one")
}

func TestAGoodbyeLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	ticket, _ := open(t, dir, office, "ada")
	ticket.Save([16]byte{1})
	ticket.Discard()
	ticket.Close()
	ticket.Save([16]byte{2})
	assert.Empty(t, ticketFiles(dir))
}

func TestStaleTicketsAreSweptUnlessHeld(t *testing.T) {
	dir := t.TempDir()
	crash(t, dir, "ada", 1)
	crash(t, dir, "cy", 3).Discard()
	running, _ := open(t, dir, office, "bob")
	running.Save([16]byte{2})
	long := time.Now().Add(-2 * staleAfter)
	for _, file := range ticketFiles(dir) {
		require.NoError(t, os.Chtimes(filepath.Join(dir, "tickets", file.Name()), long, long))
	}
	ticket, token := open(t, dir, office, "ada")
	ticket.Close()
	assert.Zero(t, token)
	assert.Len(t, ticketFiles(dir), 2)
	assert.FileExists(t, running.base+tokenExt)
}

func TestVersion1TicketOpensAndADamagedOneIsPassedOver(t *testing.T) {
	for content, want := range map[string]byte{read(t, "testdata/v1-ticket.txt"): 1, "snakewire ticket 1\n01": 0} {
		dir := t.TempDir()
		write(t, "", crash(t, dir, "ada", 9).base+tokenExt, content)
		_, token := open(t, dir, office, "ada")
		assert.Equal(t, want, token)
	}
}

func TestATicketWorksInMemoryInAReadOnlyHome(t *testing.T) {
	ticket, _ := open(t, unwritable(t), office, "ada")
	ticket.Save([16]byte{5})
	token, ok := ticket.Token()
	assert.True(t, ok)
	assert.Equal(t, [16]byte{5}, token)
}

func FuzzParseToken(f *testing.F) {
	f.Add(read(f, "testdata/v1-ticket.txt"))
	f.Fuzz(func(t *testing.T, content string) {
		if token, ok := parseToken(content); !ok {
			require.Zero(t, token)
		}
	})
}
