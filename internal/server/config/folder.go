package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

var dataLine = regexp.MustCompile(`(?i)^["']?data\b`)

// DataFolder reads only the setting data, so that a mistake in another does not keep the admin from
// the running server. The folder is empty for the usual one.
func DataFolder(from Sources) (string, error) {
	from.Environment = slices.DeleteFunc(slices.Clone(from.Environment), func(v string) bool { return !strings.HasPrefix(v, envPrefix+"DATA") })
	var lines []string
	if from.File != "" {
		data, err := userfile.Read(from.File, maxBytes)
		if err != nil {
			return "", fmt.Errorf("cannot read the config: %w", err)
		}
		lines = strings.Split(text.DecodeFile(data), "\n")
	}
	for i, line := range lines {
		if !dataLine.MatchString(strings.TrimSpace(line)) {
			lines[i] = "" // which keeps the number of the line
		}
	}
	c, err := build([]byte(strings.Join(lines, "\n")), from)
	return c.Data, err
}
