//go:build !windows

package userfile

import "os"

// CreatePrivate makes a file that other users cannot open. It fails if there is one already.
func CreatePrivate(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

// Restrict closes a folder to other users.
func Restrict(dir string) error { return os.Chmod(dir, 0o700) }

func whenFree(do func() error) error { return do() }
