package mapfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
)

// MaxFiles is the most files read from one folder. It bounds a server's start and its
// list of maps.
const MaxFiles = 200

// Read is [Parse] for an open file. It stops reading just past maxBytes.
func Read(name string, r io.Reader) (*game.Map, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	return Parse(name, data)
}

// ReadFile reads one map file. Its error is a [*text.FileError].
func ReadFile(fsys fs.FS, name string) (*game.Map, error) {
	// Opening a named pipe would wait for a writer.
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, &text.FileError{File: name, Cause: "not a plain file"}
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	return Read(name, file)
}

// ReadDir reads the maps at the top of fsys, in the order of their files' names. Each
// file that it has to skip is a problem; so is a folder that it cannot list, for which
// errors.Is finds the reason, such as fs.ErrNotExist.
func ReadDir(fsys fs.FS) (maps []*game.Map, problems []error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, []error{fmt.Errorf("cannot list the maps: %w", err)}
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || isLeftover(e.Name()) })
	fileOf := map[string]string{}
	for i, entry := range entries {
		file := entry.Name()
		if i == MaxFiles {
			cause := fmt.Sprintf("a folder may hold %d maps and this one has %d: the files from here on are not read", MaxFiles, len(entries))
			return maps, append(problems, &text.FileError{File: file, Cause: cause})
		}
		m, err := ReadFile(fsys, file)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		name := strings.ToLower(m.Name())
		if other, taken := fileOf[name]; taken {
			cause := fmt.Sprintf("the name %q is taken by %q: give this map another", m.Name(), other)
			problems = append(problems, &text.FileError{File: file, Line: 1, Cause: cause})
			continue
		}
		fileOf[name] = file
		maps = append(maps, m)
	}
	return maps, problems
}

// isLeftover reports whether an editor or a file browser left the file behind.
func isLeftover(file string) bool {
	file = strings.ToLower(file)
	return strings.HasPrefix(file, ".") || strings.HasPrefix(file, "~") || strings.HasSuffix(file, "~") ||
		strings.HasPrefix(file, "#") && strings.HasSuffix(file, "#") ||
		slices.Contains([]string{".bak", ".orig", ".save", ".swp", ".tmp"}, path.Ext(file)) ||
		file == "thumbs.db" || file == "desktop.ini"
}

func unreadable(name string, err error) *text.FileError {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &text.FileError{File: name, Cause: err.Error()}
}
