package theme

import (
	"cmp"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/format/tomlfile"
)

// version is the newest format that this release reads.
const version = 1

// A file is a theme as it is written.
type file struct {
	Version         int
	Base            string
	ASCII, Patterns bool
	Snakes, Teams   []namedColour
	Colours         Palette
}

// parse reads a theme over the built-in one that it names, or else over base, if any.
func parse(path string, data []byte, base string) (file, error) {
	doc, err := tomlfile.Parse(path, data, nil)
	if err != nil {
		return file{}, err
	}
	refuse := func(key, format string, args ...any) (file, error) {
		return file{}, doc.Get(key).Errorf(format, args...)
	}
	var head struct {
		Version int
		Base    string
	}
	if err := tomlfile.Decode(doc, &head, false); err != nil {
		return file{}, err
	}
	if head.Version > version {
		return refuse("version", "the theme is version %d, and this release reads up to %d; upgrade Snakewire", head.Version, version)
	}
	var inherited file
	base = cmp.Or(head.Base, base)
	if base != "" {
		if inherited, err = readBuiltIn(strings.ToLower(base)); err != nil {
			return refuse("base", "base is %q; it must be one of %s", base, strings.Join(builtIn, ", "))
		}
	}
	f := inherited
	f.Snakes, f.Teams = nil, nil
	if err := tomlfile.Decode(doc, &f, true); err != nil {
		return file{}, err
	}
	if f.Snakes == nil {
		f.Snakes = inherited.Snakes
	}
	if f.Teams == nil {
		f.Teams = inherited.Teams
	}
	switch {
	case len(f.Snakes) < 1 || len(f.Snakes) > game.Colours:
		return refuse("snakes", "snakes has %d colours; it must have from 1 to %d", len(f.Snakes), game.Colours)
	case len(f.Teams) != game.MaxTeams:
		return refuse("teams", "teams has %d colours; it must have %d", len(f.Teams), game.MaxTeams)
	case !cleanNames(f.Snakes):
		return refuse("snakes", "each of snakes needs a name and a colour other than black")
	case !cleanNames(f.Teams):
		return refuse("teams", "each of teams needs a name and a colour other than black")
	}
	return f, nil
}

func cleanNames(colours []namedColour) bool {
	for i, s := range colours {
		colours[i].Name = text.Name(s.Name)
		if colours[i].Name == "" || s.Colour == 0 {
			return false
		}
	}
	return true
}
