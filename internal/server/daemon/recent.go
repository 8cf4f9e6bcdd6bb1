package daemon

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

const (
	// recentVersion is the newest format that this release reads, and the one that it writes.
	recentVersion = 1
	// maxRecentFile is above a full book in which every character is escaped.
	maxRecentFile = 64 << 20
	// saveRecentEvery is the most that a crash loses of visits, and that any record outstays its time.
	saveRecentEvery = time.Minute
)

// A recentFile is apart from the store, so that no backup of the scores has addresses or chat.
// It is replaced whole, which leaves nothing of what has expired.
type recentFile struct {
	Version int `json:"version"`
	recent.Records
}

func (d *Daemon) recentPath() string { return filepath.Join(d.started.Data, "recent.json") }

// restoreRecent is called before the server takes its first connection.
func (d *Daemon) restoreRecent(h *host.Host) {
	if d.data.lock == nil {
		return
	}
	records, err := readRecent(d.recentPath())
	if err != nil && !userfile.Missing(err) {
		d.log.Warn("recent visits and reports start afresh", "file", d.recentPath(), "error", err)
	}
	h.RestoreRecent(records)
}

func readRecent(path string) (records recent.Records, err error) {
	data, err := userfile.Read(path, maxRecentFile)
	if err != nil {
		return records, err
	}
	var file recentFile
	if err := json.Unmarshal(data, &file); err != nil {
		return records, errors.New("it is damaged")
	} else if file.Version > recentVersion {
		return records, fmt.Errorf("it is version %d, and this release reads up to %d", file.Version, recentVersion)
	}
	records.Merge(file.Records, "")
	return records, nil
}

// keepRecent saves at the start, after each report, every so often, and once more when ctx ends.
func (d *Daemon) keepRecent(ctx context.Context) {
	var saved []byte
	for failing, stopping := false, false; ; {
		var err error
		if saved, err = d.saveRecent(saved); err != nil && !failing {
			d.log.Warn("recent visits and reports will not outlast a restart", "error", err)
		}
		failing = err != nil
		if stopping {
			return
		}
		select {
		case <-ctx.Done():
			stopping = true
		case <-d.Server.Reported():
		case <-time.After(saveRecentEvery):
		}
	}
}

// saveRecent takes and returns what the file holds.
func (d *Daemon) saveRecent(saved []byte) ([]byte, error) {
	records := d.Server.Recent() // which also forgets what has expired
	if d.data.lock == nil {
		return nil, nil
	}
	d.reloading.Lock()
	keeps := d.current.Remember > 0
	d.reloading.Unlock()
	if !keeps || len(records.Visits)+len(records.Reports) == 0 {
		if err := os.Remove(d.recentPath()); !userfile.Missing(err) {
			return nil, err
		}
		return nil, nil
	}
	records.Visits = records.Select(recent.Query{}).Visits
	data, err := json.Marshal(recentFile{recentVersion, records})
	if err == nil && !bytes.Equal(data, saved) {
		err = userfile.Write(d.recentPath(), data)
	}
	if err != nil {
		return nil, err
	}
	return data, nil
}
