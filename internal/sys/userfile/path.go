package userfile

import (
	"os"
	"os/user"
	"path/filepath"
	"strings"
)

// Resolve returns a path as a person typed it, starting from folder unless that is empty. A leading
// ~ or ~USER is a home folder, as in a shell. But if a file has that very name it is meant: the
// first release made a folder called ~ for such a path, and kept its data there.
func Resolve(folder, path string) string {
	literal := path
	if folder != "" && path != "" && !filepath.IsAbs(path) {
		literal = filepath.Join(folder, path)
	}
	first, rest, _ := strings.Cut(filepath.ToSlash(path), "/")
	name, tilde := strings.CutPrefix(first, "~")
	if !tilde {
		return literal
	}
	if _, err := os.Lstat(literal); err == nil {
		return literal
	}
	if home, err := os.UserHomeDir(); err == nil && name == "" {
		return filepath.Join(home, rest)
	}
	if owner, err := user.Lookup(name); err == nil {
		return filepath.Join(owner.HomeDir, rest)
	}
	return literal
}
