// Package suspension keeps a suspended server's rooms in its data folder until the next start.
//
// The file is gzipped JSON, so gzip's checksum finds any damage. Each room in it is a document
// of package transfer. It holds seat tokens and room passwords, so only its owner may read it.
package suspension

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

const (
	version = 1
	// maxBytes bounds the JSON. A room takes a few kilobytes.
	maxBytes = 256 << 20
)

type document struct {
	Version int       `json:"version"`
	At      time.Time `json:"at"`
	Rooms   []room    `json:"rooms"`
}

type room struct {
	Name string          `json:"name"`
	Data json.RawMessage `json:"transfer"`
}

// Path returns where a data folder has the file.
func Path(data string) string { return filepath.Join(data, "suspended.json.gz") }

// Write saves the rooms, all of them or none.
func Write(data string, now time.Time, rooms []host.SuspendedRoom) error {
	d := document{Version: version, At: now.UTC()}
	for _, r := range rooms {
		d.Rooms = append(d.Rooms, room{r.Name, r.Data})
	}
	plain, err := json.Marshal(d)
	if err != nil {
		return err
	}
	if len(plain) > maxBytes {
		return fmt.Errorf("the rooms take %d bytes; the most is %d", len(plain), maxBytes)
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(plain) // a buffer cannot fail
	_ = w.Close()
	return userfile.Write(Path(data), packed.Bytes())
}

// Read returns the saved rooms, or none if there is no file. A damaged or stale file is an error.
func Read(data string, now time.Time) ([]host.SuspendedRoom, error) {
	packed, err := userfile.Read(Path(data), maxBytes)
	switch {
	case userfile.Missing(err):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return parse(packed, now)
}

func parse(packed []byte, now time.Time) (rooms []host.SuspendedRoom, err error) {
	var d document
	plain, err := unpack(packed)
	if err == nil {
		err = json.Unmarshal(plain, &d)
	}
	switch age := now.Sub(d.At); {
	case d.Version > version:
		return nil, fmt.Errorf("it is of version %d, and this release reads up to version %d", d.Version, version)
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case age > host.ResumeWithin:
		return nil, fmt.Errorf("it is stale: it was written %s ago, and players wait for %s", text.Duration(age), text.Duration(host.ResumeWithin))
	case age < -host.ResumeWithin:
		return nil, fmt.Errorf("it may be stale: the clock has gone back since it was written, at %s", d.At.Format(time.RFC3339))
	}
	for _, r := range d.Rooms {
		rooms = append(rooms, host.SuspendedRoom{Name: r.Name, Data: r.Data})
	}
	return rooms, nil
}

func unpack(packed []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, maxBytes))
}

// SetAside renames the file, so that it is kept but not read again. It replaces the last one
// that was set aside, and returns the new path.
func SetAside(data string) (string, error) {
	aside := Path(data) + ".unused"
	return aside, userfile.Rename(Path(data), aside)
}

// Remove deletes the file once its rooms are in play, so that no match is played twice.
func Remove(data string) error { return userfile.Remove(Path(data)) }
