package output

const softHyphen = 0xad

// agreed reports whether terminals all give a rune one column: Latin, Greek and Cyrillic letters,
// lines and shapes.
func agreed(r rune) bool {
	return r < 0x300 && r != softHyphen || r >= 'Ά' && r <= 'ѿ' || r >= '─' && r <= '◯'
}

// mostColumns returns the width of a character on a terminal that draws each of its runes apart.
func mostColumns(character string) (columns int) {
	for _, r := range character {
		columns++
		if !agreed(r) {
			columns++
		}
	}
	return columns
}
