package userfile

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// lockTimeout outlasts a queue of synced writes, but keeps a stopped process from blocking others for ever.
const lockTimeout = 10 * time.Second

// ErrTooLarge is wrapped by the error for a file that is past its limit.
var ErrTooLarge = errors.New("file is too large")

// Read returns the file's content, unless that is more than limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	var f *os.File
	err := whenFree(func() (err error) {
		f, err = os.Open(path)
		return err
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s: %w: the limit is %d bytes", path, ErrTooLarge, limit)
	}
	return data, nil
}

// Missing reports whether an error of Read means that there is no such file. That includes a
// home that is no folder at all, such as /dev/null.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Write replaces the file with one that only the user can read, making its folders if
// need be. After a crash the file holds either all of the old content or all of the new.
// A symbolic link stays a link, and the file that it points to is replaced.
func Write(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	temp, err := CreatePrivate(filepath.Join(dir, ".draft-"+rand.Text()))
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return err
	}
	// Syncing the folder makes the rename last. Not every system can.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// Rename is [os.Rename], but waits a little for a program that is only looking at either file.
func Rename(from, to string) error { return whenFree(func() error { return os.Rename(from, to) }) }

// Remove is [os.Remove], and waits as [Rename] does.
func Remove(path string) error { return whenFree(func() error { return os.Remove(path) }) }

// Lock waits until no other process is changing the file, so that reading it and writing
// it back loses nobody's change. It keeps a file path + ".lock".
func Lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("cannot save %s: %w", path, err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(path + ".lock")
	_, err = lock.TryLockContext(ctx, 5*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("cannot save %s: another program keeps it locked", path)
	} else if err != nil {
		return nil, fmt.Errorf("cannot save %s: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
