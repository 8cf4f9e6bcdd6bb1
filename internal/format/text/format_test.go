package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestATableLinesUpWideCharacters(t *testing.T) {
	assert.Equal(t, "ROOM    MODE\n蛇の巣  arena\nden     trails\n", Table([][]string{{"ROOM", "MODE"}, {"蛇の巣", "arena"}, {"den", "trails"}}))
}
