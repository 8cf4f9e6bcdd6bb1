package theme

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
)

// version is the newest format that this release reads.
const version = 1

// A file is a theme as it is written.
type file struct {
	Version         int
	Base            string
	ASCII, Patterns bool
	Snakes, Teams   []swatch
	Colours         Palette
}

// parse reads a theme over the built-in one that it names, or else over base, if any.
func parse(path string, data []byte, base string) (file, error) {
	source := text.DecodeFile(data)
	refuse := func(key, format string, args ...any) (file, error) {
		return file{}, fmt.Errorf("%s:%d: %s", path, lineOf(source, key), text.Line(fmt.Sprintf(format, args...)))
	}
	var head struct {
		Version int
		Base    string
	}
	if _, err := toml.Decode(source, &head); err != nil {
		return file{}, located(path, err)
	}
	if head.Version > version {
		return refuse("version", "the theme is version %d, and this release reads up to %d; upgrade Snakewire", head.Version, version)
	}
	var under file
	if base = cmp.Or(head.Base, base); base != "" {
		var err error
		if under, err = readBuiltIn(strings.ToLower(base)); err != nil {
			return refuse("base", "base is %q; it must be one of %s", base, strings.Join(builtIn, ", "))
		}
	}
	f := under
	f.Snakes, f.Teams = nil, nil
	meta, err := toml.Decode(source, &f)
	if err != nil {
		return file{}, located(path, err)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return refuse(unknown[0][len(unknown[0])-1], "there is no setting %q", unknown[0].String())
	}
	if f.Snakes == nil {
		f.Snakes = under.Snakes
	}
	if f.Teams == nil {
		f.Teams = under.Teams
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

func cleanNames(swatches []swatch) bool {
	for i, s := range swatches {
		if swatches[i].Name = text.Name(s.Name); swatches[i].Name == "" || s.Colour == 0 {
			return false
		}
	}
	return true
}

// typeError matches what package toml says of a value of the wrong type.
var typeError = regexp.MustCompile(`^toml: line (\d+) \(last key "(.*?)"\): (.*)`)

func located(path string, err error) error {
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return fmt.Errorf("%s:%d: %s", path, syntax.Position.Line, text.Line(syntax.Message))
	}
	if m := typeError.FindStringSubmatch(err.Error()); m != nil {
		return fmt.Errorf("%s:%s: %s", path, m[1], text.Line(m[2]+": "+m[3]))
	}
	return fmt.Errorf("%s: %s", path, text.Line(err.Error()))
}

// lineOf finds where a key is set or opens a table, which package toml does not tell.
func lineOf(source, key string) int {
	pattern, err := regexp.Compile(`(?i)^([^#]*[\s{,.\["])?` + regexp.QuoteMeta(key) + `"?\s*[=\].]`)
	for i, line := range strings.Split(source, "\n") {
		if err == nil && pattern.MatchString(line) {
			return i + 1
		}
	}
	return 1
}
