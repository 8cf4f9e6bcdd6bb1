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

//go:embed maps/*.txt
var mapFiles embed.FS

// Maps returns the built-in maps: [game.DefaultMap] first, then the others by name.
// The slice is the caller's.
func Maps() []*game.Map { return slices.Clone(builtInMaps()) }

var builtInMaps = sync.OnceValue(func() []*game.Map {
	folder, err := fs.Sub(mapFiles, "maps")
	if err != nil {
		panic(err)
	}
	maps, problems := mapfile.ReadDir(folder)
	if err := errors.Join(problems...); err != nil {
		panic(err) // the files are part of the program, and its tests read them all
	}
	return append([]*game.Map{game.DefaultMap()}, maps...)
})
