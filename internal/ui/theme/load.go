package theme

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// Default names the theme for a player who has chosen none.
const Default = "dark"

const (
	extension = ".toml"
	// maxFile is forty times the largest built-in theme.
	maxFile = 64 << 10
)

var builtIn = []string{Default, "light", "colourblind", "ascii"}

// Names lists the built-in themes, and then the player's own in dir, which may be empty.
func Names(dir string) []string {
	names := slices.Clone(builtIn)
	for _, file := range ownFiles(dir) {
		if name := nameOf(file); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func ownFiles(dir string) (files []string) {
	entries, _ := os.ReadDir(dir) // most players have no such folder
	for _, e := range entries {
		name := nameOf(e.Name())
		if strings.EqualFold(filepath.Ext(e.Name()), extension) && !e.IsDir() &&
			name != "" && name[0] != '.' {
			files = append(files, e.Name())
		}
	}
	return files
}

func nameOf(file string) string {
	return strings.ToLower(text.Line(strings.TrimSuffix(file, filepath.Ext(file))))
}

// Load reads a theme; with no name, the default. A player's own in dir comes before a
// built-in one of the same name. The theme is in true colour until [Theme.For] fits it.
func Load(name, dir string) (*Theme, error) {
	name = cmp.Or(strings.ToLower(strings.TrimSpace(name)), Default)
	f, err := find(name, dir)
	if err != nil {
		return nil, err
	}
	t := Theme{
		Name: name, ASCII: f.ASCII, Patterns: f.Patterns, Depth: TrueColour,
		Palette: f.Colours, snakes: f.Snakes, teams: f.Teams,
	}
	return t.Fit(TrueColour, true), nil
}

func find(name, dir string) (file, error) {
	for _, own := range ownFiles(dir) {
		if nameOf(own) == name {
			path := filepath.Join(dir, own)
			data, err := userfile.Read(path, maxFile)
			if err != nil {
				return file{}, err
			}
			return parse(path, data, Default)
		}
	}
	f, err := readBuiltIn(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no theme %q: choose one of %s", name, strings.Join(Names(dir), ", "))
	}
	return f, err
}

func readBuiltIn(name string) (file, error) {
	if name == "colorblind" {
		name = "colourblind"
	}
	if !slices.Contains(builtIn, name) {
		return file{}, fs.ErrNotExist
	}
	data, err := fs.ReadFile(assets.Themes(), name+extension)
	if err != nil {
		return file{}, err
	}
	return parse(name+extension, data, "")
}
