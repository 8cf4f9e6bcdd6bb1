// Package assets holds what is built into the programs: maps and themes.
package assets

import (
	"embed"
	"errors"
	"io/fs"
	"slices"
	"sync"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/mapfile"
)

//go:embed maps/*.txt themes/*.toml
var files embed.FS

func folder(name string) fs.FS {
	sub, err := fs.Sub(files, name)
	if err != nil {
		panic(err) // the name is a constant
	}
	return sub
}

// Themes returns the built-in themes, each a file NAME.toml as docs/themes.md describes.
func Themes() fs.FS { return folder("themes") }

// Maps returns the built-in maps: [game.DefaultMap] first, then the others by name.
// The slice is the caller's.
func Maps() []*game.Map { return slices.Clone(builtInMaps()) }

var builtInMaps = sync.OnceValue(func() []*game.Map {
	maps, problems := mapfile.ReadDir(folder("maps"))
	if err := errors.Join(problems...); err != nil {
		panic(err) // the files are part of the program, and its tests read them all
	}
	return append([]*game.Map{game.DefaultMap()}, maps...)
})
