// Package history keeps a server's matches in a folder of bounded size: ID.json with the results
// of each, and ID.snake with its replay if the host wants those.
package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/server/host/matchlog"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

const (
	// version is the newest format of results that this release reads, and the one that it writes.
	version = 1
	// maxResults is far above the results of the largest match.
	maxResults = 1 << 20
	// queuedUpdates has space for the end of every room's match when the server stops.
	queuedUpdates = 4096

	resultsExtension, replayExtension = ".json", ".snake"
)

type resultsFile struct {
	Version int `json:"version"`
	matchlog.Match
}

// A History writes on a goroutine of its own, so that no tick waits for the disk.
type History struct {
	log      *slog.Logger
	warnings rate.Sometimes
	updates  chan matchlog.Update
	lost     atomic.Bool
	written  chan struct{}

	mu     sync.Mutex
	folder folder
	tapes  map[string]*replay.Tape // by match
}

// Open returns the history in dir, which is made when there is something to keep. It must be closed.
func Open(dir string, limit int64, log *slog.Logger) *History {
	h := &History{
		log: log, warnings: rate.Sometimes{Interval: 10 * time.Minute}, folder: readFolder(dir), tapes: map[string]*replay.Tape{},
		updates: make(chan matchlog.Update, queuedUpdates), written: make(chan struct{}),
	}
	h.SetLimit(limit)
	go func() {
		defer close(h.written)
		for u := range h.updates {
			err := h.write(u)
			if h.lost.Swap(false) {
				err = errors.New("the disk is not keeping up")
			}
			if err != nil {
				h.warnings.Do(func() { h.log.Warn("some matches are missing from the history, but games go on", "error", err) })
			}
		}
	}()
	return h
}

// SetLimit changes how many bytes the folder may take, and removes the oldest matches past that.
func (h *History) SetLimit(limit int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.folder.limit = limit
	_ = h.folder.makeSpace(0) // the next match tries again
}

// Add never waits.
func (h *History) Add(u matchlog.Update) {
	if !wait.TrySend(h.updates, u) {
		h.lost.Store(true)
	}
}

// Close writes what has been added.
func (h *History) Close() {
	close(h.updates)
	<-h.written
}

func (h *History) write(u matchlog.Update) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	err := h.writeReplay(u)
	if !u.Last {
		return err
	}
	data, _ := json.Marshal(resultsFile{version, u.Match}) // only a year past 9999 could fail
	return errors.Join(err, h.folder.create(u.Match.ID+resultsExtension, append(data, '\n')))
}

// writeReplay gives up on a replay after an error. What it has written plays, as one cut short.
func (h *History) writeReplay(u matchlog.Update) error {
	id := u.Match.ID
	tape, write := h.tapes[id], h.folder.append
	delete(h.tapes, id)
	if tape == nil && h.folder.has(id+replayExtension) {
		return nil
	} else if tape == nil {
		tape, write = &replay.Tape{Room: u.Match.Room, Started: u.Match.Began}, h.folder.create
	}
	if u.Start != nil && len(u.Frames) > 0 {
		tape.Start(u.Start, u.Frames[0].Period)
	}
	for i := range u.Frames {
		tape.Frame(&u.Frames[i].Frame, u.Frames[i].Period)
	}
	data := tape.Take(u.Last)
	if len(data) == 0 && !h.folder.has(id+replayExtension) {
		return nil
	}
	err := write(id+replayExtension, data)
	if err == nil && !u.Last {
		h.tapes[id] = tape
	}
	return err
}

// A Row is a match, with the path of its replay if that is kept.
type Row struct {
	matchlog.Match
	Replay string `json:"replay"`
}

// Latest returns the last n matches to end, newest first. Its error names a file that it skipped.
func (h *History) Latest(n int) (rows []Row, skipped error) {
	h.mu.Lock()
	names := slices.Clone(h.folder.names)
	h.mu.Unlock()
	for _, name := range slices.Backward(names) {
		if filepath.Ext(name) != resultsExtension || len(rows) >= n {
			continue
		}
		row, err := read(filepath.Join(h.folder.dir, name))
		if err == nil {
			rows = append(rows, row)
		} else if !userfile.Missing(err) {
			skipped = fmt.Errorf("%s is left out: %w", name, err)
		}
	}
	return rows, skipped
}

func read(path string) (Row, error) {
	data, err := userfile.Read(path, maxResults)
	if err != nil {
		return Row{}, err
	}
	var file resultsFile
	if err := json.Unmarshal(data, &file); err != nil || file.Version < 1 {
		return Row{}, errors.New("it is damaged")
	} else if file.Version > version {
		return Row{}, errors.New("a newer release wrote it")
	}
	row := Row{Match: file.Match}
	row.Room, row.Mode, row.Map = text.Name(row.Room), text.Name(row.Mode), text.Name(row.Map)
	for i, p := range row.Players {
		row.Players[i].Name = text.Name(p.Name)
	}
	beside, _ := filepath.Abs(path[:len(path)-len(resultsExtension)] + replayExtension)
	if _, err := os.Stat(beside); err == nil {
		row.Replay = beside
	}
	return row, nil
}
