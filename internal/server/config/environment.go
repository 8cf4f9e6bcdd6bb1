package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

const (
	// envPrefix begins the name of each environment variable.
	envPrefix = "SNAKEWIRE_SERVER_"
	// fileSuffix ends the name of one that names a file with the value, as containers pass secrets.
	fileSuffix = "_FILE"
)

func (c *Config) applyEnvironment(settings []setting, environment []string) error {
	givenBy := map[int]string{}
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		if !strings.HasPrefix(name, envPrefix) || value == "" {
			continue
		}
		plain, inFile := strings.CutSuffix(name, fileSuffix)
		i := slices.IndexFunc(settings, func(s setting) bool {
			return plain == envPrefix+strings.ToUpper(strings.ReplaceAll(s.key, ".", "_"))
		})
		if i < 0 {
			c.Warnings = append(c.Warnings, fmt.Sprintf("the environment variable %s names no setting", name))
			continue
		}
		if other := givenBy[i]; other != "" && other != name {
			return fmt.Errorf("both %s and %s are set; remove one", other, name)
		}
		givenBy[i] = name
		var err error
		if inFile {
			value, err = readValue(value, settings[i].setList != nil)
		}
		if err == nil {
			err = settings[i].set(value)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// readValue returns a file's one line, or all for a list. An empty file is refused, since it would take a password away.
func readValue(path string, list bool) (string, error) {
	data, err := userfile.Read(userfile.Resolve("", path), maxBytes)
	if err != nil {
		return "", err
	}
	value := strings.TrimSpace(text.DecodeFile(data))
	if value == "" || !list && strings.Contains(value, "\n") {
		return "", fmt.Errorf("%s must hold the value, on one line", path)
	}
	return value, nil
}
