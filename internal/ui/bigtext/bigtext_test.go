package bigtext

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestANameIsWrittenInCapitalsAsFarAsItFits(t *testing.T) {
	zoe := Line{
		"▀▀█ ▄▀▄ █▀▀ ",
		"▄▀  █ █ █▀  ",
		"▀▀▀  ▀  ▀▀▀ ",
	}
	assert.Equal(t, zoe, Of("Zoë", 20))
	assert.Equal(t, zoe, Of("zoey", 14))
	assert.Equal(t, Line{1: "Zoя"}, Of("Zoя", 20))
}

func TestEachCharacterIsADifferentRectangle(t *testing.T) {
	seen := map[string]rune{}
	for r, pixels := range font {
		rows := strings.Fields(pixels)
		assert.Len(t, rows, 5, "%c", r)
		assert.Len(t, pixels, 5*len(rows[0])+4, "%c", r)
		assert.NotContains(t, seen, pixels, "%c", r)
		seen[pixels] = r
	}
}
