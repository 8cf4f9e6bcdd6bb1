package prefs

import (
	"fmt"
	"strings"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/format/tomlfile"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

const (
	// version is that of all three files. A file that names none is of the first.
	version = 1
	// maxBytes is several times the longest history.
	maxBytes = 1 << 20
)

// What word processors and web pages put in place of quotes and spaces.
var typographic = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ", "\u200b", "", "\x1a", "")

// parseFile checks the syntax and the version.
func parseFile(path string, data []byte) (*tomlfile.File, error) {
	file, err := tomlfile.Parse(path, data, nil)
	if err != nil {
		// Such characters are replaced only when they break the file: inside a name they are meant.
		if file, err = tomlfile.Parse(path, []byte(typographic.Replace(text.DecodeFile(data))), syntaxHint); err != nil {
			return nil, err
		}
	}
	v := file.Get("version")
	switch n, err := v.Int(); {
	case v.Kind() != tomlfile.Missing && (err != nil || n < 1):
		return nil, v.Errorf("version must be %d", version)
	case n > version:
		return nil, v.Errorf("this file is of version %d, from a newer Snakewire; this one reads version %d", n, version)
	}
	return file, nil
}

func syntaxHint(_, message string) string {
	if strings.HasPrefix(message, "expected value") {
		return message + "; text needs quotes around it"
	}
	return message
}

// read treats a missing file as an empty one.
func read(path string) ([]byte, error) {
	data, err := userfile.Read(path, maxBytes)
	if userfile.Missing(err) {
		return nil, nil
	}
	return data, err
}

func rewrite(path string, change func([]byte) ([]byte, error)) error {
	unlock, err := userfile.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	data, err := read(path)
	if err == nil {
		data, err = change(data)
	}
	if err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	return userfile.Write(path, data)
}
