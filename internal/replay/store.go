package replay

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// A write is the next bytes of a file.
type write struct {
	data        []byte
	first, last bool
	started     time.Time
}

// A destination makes a file for each match.
type destination interface {
	create(started time.Time) (output, error)
}

type output interface {
	io.WriteCloser
	Sync() error
}

// store writes each match to every destination. One that fails is left alone until the next match.
func store(writes <-chan write, destinations []destination, fail func(destination, error)) {
	files := make([]output, len(destinations))
	finish := func(i int, err error) {
		if files[i] != nil {
			_ = files[i].Sync() // not every file can, and one cut short still plays
			err, files[i] = errors.Join(err, files[i].Close()), nil
		}
		if err != nil {
			fail(destinations[i], fmt.Errorf("cannot save the replay: %w", err))
		}
	}
	for w := range writes {
		for i, d := range destinations {
			var err error
			if w.first {
				finish(i, nil)
				files[i], err = d.create(w.started)
			}
			if files[i] != nil {
				_, err = files[i].Write(w.data)
			}
			if err != nil || w.last {
				finish(i, err)
			}
		}
	}
	for i := range files {
		finish(i, nil)
	}
}

// A namedFile is where the user asked for a recording.
type namedFile struct {
	path string
	used bool
}

// newNamedFile finds out now, and not after the match, that the file cannot be written.
func newNamedFile(path string) (*namedFile, error) {
	refuse := func(err error) (*namedFile, error) { return nil, fmt.Errorf("cannot record to %s: %w", path, err) }
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return refuse(errors.New("it is not a regular file"))
	}
	isNew := err != nil
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return refuse(errors.Unwrap(err))
	}
	head := make([]byte, len(magic))
	n, _ := io.ReadFull(f, head)
	_ = f.Close()
	if isNew {
		_ = os.Remove(path)
	}
	if string(head[:n]) != magic[:n] {
		return refuse(errors.New("it exists and is not a replay; choose another name"))
	}
	return &namedFile{path: path}, nil
}

// create moves a replay from an earlier session to a numbered name, so that none is lost.
func (n *namedFile) create(time.Time) (output, error) {
	if n.used {
		return asOutput(createBeside(n.path))
	}
	n.used = true
	if info, err := os.Stat(n.path); err == nil && info.Size() > 0 {
		aside, err := createBeside(n.path)
		if err != nil {
			return nil, err
		}
		if err := errors.Join(aside.Close(), userfile.Rename(n.path, aside.Name())); err != nil {
			return nil, err
		}
	}
	return asOutput(os.Create(n.path))
}

// createBeside creates path, or else the first of NAME-2.EXT, NAME-3.EXT… that is free.
func createBeside(path string) (*os.File, error) {
	ext := filepath.Ext(path)
	for n, name := 2, path; ; n++ {
		f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return f, err
		}
		name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), n, ext)
	}
}

func asOutput(f *os.File, err error) (output, error) {
	if err != nil {
		return nil, err
	}
	return f, nil
}
