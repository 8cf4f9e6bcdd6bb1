// Package bigtext writes names and numbers three rows high, in half blocks, to be read across a room.
package bigtext

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// Height is in rows. The last half row is blank, so lines can follow each other.
const Height = 3

// A Line is big text, row by row.
type Line [Height]string

// font has five rows of pixels for each character, with spaces between them.
var font = map[rune]string{
	'A': ".#. #.# ### #.# #.#", 'B': "##. #.# ##. #.# ##.", 'C': ".## #.. #.. #.. .##", 'D': "##. #.# #.# #.# ##.",
	'E': "### #.. ##. #.. ###", 'F': "### #.. ##. #.. #..", 'G': ".### #... #.## #..# .##.", 'H': "#.# #.# ### #.# #.#",
	'I': "# # # # #", 'J': "..# ..# ..# #.# .#.", 'K': "#.# #.# ##. #.# #.#", 'L': "#.. #.. #.. #.. ###",
	'M': "#...# ##.## #.#.# #...# #...#", 'N': "#..# ##.# #.## #..# #..#", 'O': ".#. #.# #.# #.# .#.", 'P': "##. #.# ##. #.. #..",
	'Q': ".#. #.# #.# ##. .##", 'R': "##. #.# ##. #.# #.#", 'S': ".## #.. .#. ..# ##.", 'T': "### .#. .#. .#. .#.",
	'U': "#.# #.# #.# #.# ###", 'V': "#.# #.# #.# #.# .#.", 'W': "#...# #...# #.#.# ##.## #...#", 'X': "#.# #.# .#. #.# #.#",
	'Y': "#.# #.# .#. .#. .#.", 'Z': "### ..# .#. #.. ###",
	'0': "### #.# #.# #.# ###", '1': ".#. ##. .#. .#. ###", '2': "##. ..# .#. #.. ###", '3': "### ..# .## ..# ###",
	'4': "#.# #.# ### ..# ..#", '5': "### #.. ### ..# ###", '6': "### #.. ### #.# ###", '7': "### ..# ..# .#. .#.",
	'8': "### #.# ### #.# ###", '9': "### #.# ### ..# ###",
	' ': ". . . . .", '.': ". . . . #", ':': ". # . # .", '-': ".. .. ## .. ..", '_': "... ... ... ... ###", '!': "# # # . #",
	'\'': "# # . . .", '’': ".# #. .. .. ..", ',': ". . . # #", '?': "##. ..# .#. ... .#.", '+': "... .#. ### .#. ...",
}

// Of returns text in capitals, without its accents, and cut to a width in columns. Text with a
// character that the font lacks is left small, in the middle row.
func Of(text string, width int) (l Line) {
	for _, r := range norm.NFD.String(text) {
		pixels := strings.Fields(font[unicode.ToUpper(r)])
		switch {
		case unicode.Is(unicode.Mn, r):
			continue
		case len(pixels) == 0:
			return Line{1: text}
		case l.Width()+len(pixels[0]) > width:
			return l
		}
		pixels = append(pixels, strings.Repeat(".", len(pixels[0])))
		for row := range l {
			for x := range pixels[0] {
				l[row] += halfBlocks[[2]byte{pixels[2*row][x], pixels[2*row+1][x]}]
			}
			l[row] += " "
		}
	}
	return l
}

var halfBlocks = map[[2]byte]string{{'.', '.'}: " ", {'#', '.'}: "▀", {'.', '#'}: "▄", {'#', '#'}: "█"}

// Width is in columns, with a blank one at the end.
func (l Line) Width() int { return theme.Width(l[1]) }
