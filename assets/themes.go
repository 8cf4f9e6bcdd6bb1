package assets

import (
	"embed"
	"io/fs"
)

//go:embed themes/*.toml
var themeFiles embed.FS

// Themes returns the built-in themes, each a file NAME.toml as docs/themes.md describes.
func Themes() fs.FS {
	folder, err := fs.Sub(themeFiles, "themes")
	if err != nil {
		panic(err) // the path is a constant
	}
	return folder
}
