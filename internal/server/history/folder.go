package history

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// blockBytes is what file systems usually round a file up to.
const blockBytes = 4096

// ownName matches the files that a history writes. Any other is neither counted nor removed,
// so a host keeps a replay by renaming it.
var ownName = regexp.MustCompile(`^\d{8}-\d{6}-[0-9a-f]{8}\.(json|snake)$`)

// A folder holds files within a limit, by removing the oldest.
type folder struct {
	dir         string
	limit, used int64
	names       []string // oldest first
	sizes       map[string]int64
}

func onDisk(size int64) int64 { return (size + blockBytes - 1) / blockBytes * blockBytes }

func readFolder(dir string) folder {
	var files []fs.FileInfo
	entries, _ := os.ReadDir(dir) // the first write reports a folder that cannot be used
	for _, e := range entries {
		if info, err := e.Info(); err == nil && info.Mode().IsRegular() && ownName.MatchString(e.Name()) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int {
		return cmp.Or(a.ModTime().Compare(b.ModTime()), cmp.Compare(a.Name(), b.Name()))
	})
	f := folder{dir: dir, sizes: map[string]int64{}}
	for _, info := range files {
		f.names, f.sizes[info.Name()] = append(f.names, info.Name()), info.Size()
		f.used += onDisk(info.Size())
	}
	return f
}

func (f *folder) has(name string) bool {
	_, found := f.sizes[name]
	return found
}

// makeSpace removes the oldest files until so many more bytes fit, or none is left.
func (f *folder) makeSpace(more int64) error {
	for len(f.names) > 0 && f.used+more > f.limit {
		name := f.names[0]
		if err := os.Remove(filepath.Join(f.dir, name)); err != nil && !userfile.Missing(err) {
			return err
		}
		f.used -= onDisk(f.sizes[name])
		f.names = f.names[1:]
		delete(f.sizes, name)
	}
	return nil
}

// create does nothing if the file alone would be over the limit.
func (f *folder) create(name string, data []byte) error {
	if onDisk(int64(len(data))) > f.limit {
		return nil
	}
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(f.dir, name), nil, 0o600); err != nil {
		return err
	}
	f.names, f.sizes[name] = append(f.names, name), 0
	return f.append(name, data)
}

// append opens the file each time, so that a thousand matches in play hold no files open.
func (f *folder) append(name string, data []byte) error {
	size := f.sizes[name]
	if err := f.makeSpace(onDisk(size+int64(len(data))) - onDisk(size)); err != nil {
		return err
	}
	if !f.has(name) {
		return fmt.Errorf("%s was removed to make space while its match was in play; raise megabytes under [history]", name)
	}
	file, err := os.OpenFile(filepath.Join(f.dir, name), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	n, err := file.Write(data)
	f.sizes[name], f.used = size+int64(n), f.used+onDisk(size+int64(n))-onDisk(size)
	return errors.Join(err, file.Close())
}
