package replay

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// The folder's cap. Its bytes are about twenty hours of play.
const (
	keptMatches = 50
	keptBytes   = 10 << 20
)

// A folder keeps recent matches.
type folder string

// ownName matches the names that create gives. A file that the user has renamed, or put
// in the folder, is never removed.
var ownName = regexp.MustCompile(`^\d{8}-\d{6}(-\d+)?\` + extension + `$`)

func (dir folder) create(started time.Time) (output, error) {
	if err := os.MkdirAll(string(dir), 0o700); err != nil {
		return nil, err
	}
	dir.makeRoom()
	return asOutput(createBeside(filepath.Join(string(dir), started.Format("20060102-150405")+extension)))
}

func (dir folder) makeRoom() {
	files, _ := dir.newestFirst()
	kept, size := 0, int64(0)
	for _, f := range files {
		if !ownName.MatchString(f.Name()) {
			continue
		}
		kept, size = kept+1, size+f.Size()
		if kept >= keptMatches || kept > 1 && size > keptBytes {
			_ = os.Remove(filepath.Join(string(dir), f.Name())) // the next match tries again
		}
	}
}

func (dir folder) newestFirst() (files []fs.FileInfo, err error) {
	entries, err := os.ReadDir(string(dir))
	for _, e := range entries {
		hidden := e.Name()[0] == '.' // such as the "._" file that macOS leaves beside each on a foreign disk
		if info, err := e.Info(); err == nil && !hidden && info.Mode().IsRegular() && filepath.Ext(e.Name()) == extension {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int {
		return cmp.Or(b.ModTime().Compare(a.ModTime()), cmp.Compare(len(b.Name()), len(a.Name())), cmp.Compare(b.Name(), a.Name()))
	})
	return files, err
}

// An Entry is a file in the folder of recent matches.
type Entry struct {
	Summary
	// Err says why it cannot be played. Only Path and Started are then set.
	Err error
}

// maxListed leaves room for files that the user has renamed or added, which are never removed.
const maxListed = 4 * keptMatches

// List returns the replays in dir, newest first. A folder that does not exist has none.
func List(dir string) ([]Entry, error) {
	files, err := folder(dir).newestFirst()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries := make([]Entry, min(len(files), maxListed))
	for i := range entries {
		path := filepath.Join(dir, files[i].Name())
		if r, err := Open(path); err != nil {
			entries[i] = Entry{Summary{Path: path, Started: files[i].ModTime()}, err}
		} else {
			entries[i].Summary = r.Summary
		}
	}
	return entries, nil
}
