package text

import (
	"fmt"
	"strings"
	"unicode"
)

// A FileError says what is wrong with a file, and where.
type FileError struct {
	File string
	// Line counts from 1. It is 0 if the file could not be read at all.
	Line  int
	Cause string
}

func (e *FileError) Error() string {
	file := e.File
	if strings.ContainsFunc(file, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		file = fmt.Sprintf("%q", file)
	}
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", file, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", file, e.Line, e.Cause)
}
