package trust

import (
	"errors"
	"fmt"
	"strings"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// A format is a kind of text file. Each opens with a line that gives its kind and version,
// such as "snakewire key 1". A file without that line, made by hand, is read as version 1.
type format struct {
	kind  string
	limit int64
}

var (
	keyFormat    = format{"key", 64 << 10}
	ticketFormat = format{"ticket", 1 << 10}
	// The limit is some 50,000 servers.
	knownFormat = format{"known-servers", 4 << 20}
)

const formatVersion = "1"

var errNewerFormat = errors.New("it was written by a newer Snakewire; upgrade, or move the file away")

func (f format) header() string { return "snakewire " + f.kind + " " + formatVersion + "\n" }

// read returns the whole file, header included, however an editor has saved it.
func (f format) read(path string) (string, error) {
	data, err := userfile.Read(path, f.limit)
	if err != nil {
		return "", err
	}
	content := text.DecodeFile(data)
	for line := range strings.Lines(content) {
		words := strings.Fields(line)
		if len(words) == 3 && words[0] == "snakewire" && words[1] == f.kind && words[2] != formatVersion {
			return "", fmt.Errorf("%s: %w", path, errNewerFormat)
		}
	}
	return content, nil
}
