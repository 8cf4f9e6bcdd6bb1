package canvas_test

import (
	"image"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/termshot"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// draw returns the text that a drawing leaves on a screen of 8×3.
func draw(t *testing.T, drawing func(*canvas.Canvas)) string {
	dark, err := theme.Load("dark", "")
	require.NoError(t, err)
	screen := tcell.NewSimulationScreen("UTF-8")
	require.NoError(t, screen.Init())
	defer screen.Fini()
	screen.SetSize(8, 3)
	var c canvas.Canvas
	c.Reset(8, 3, dark, false)
	c.Clear()
	drawing(&c)
	c.Flush(screen, 0, 0)
	return termshot.Text(screen)
}

func TestDrawingStaysInsideTheClip(t *testing.T) {
	assert.Equal(t, "╭──────╮\n│bcdefg│\n╰──────╯\n", draw(t, func(c *canvas.Canvas) {
		c.Box(c.Bounds(), canvas.White)
		c.Clip = image.Rect(1, 1, 7, 2)
		c.Write(0, 1, 20, c.Plain("abcdefghij"))
		c.Paint(3, 0, canvas.White, 1)
	}))
}

func TestAWideCharacterGoesWhenHalfOfItIsDrawnOver(t *testing.T) {
	assert.Equal(t, " ▀x 王  \n        \n        \n", draw(t, func(c *canvas.Canvas) {
		c.Write(0, 0, 8, c.Plain("蛇の王"))
		c.Paint(1, 0, canvas.White, 1)
		c.Write(2, 0, 1, c.Plain("x"))
	}))
}

func TestCharactersOfSeveralRunesStayWholeHoweverManyThereHaveBeen(t *testing.T) {
	assert.Equal(t, "👍🏽e\u0301     \n        \n        \n", draw(t, func(c *canvas.Canvas) {
		for letter := range rune(300) {
			c.Write(0, 0, 8, c.Plain(string('一'+letter)+"\u0301"))
		}
		c.Reset(8, 3, c.Theme, false)
		c.Clear()
		c.Write(0, 0, 8, c.Plain("👍🏽e\u0301"))
	}))
}

func TestAMessageWrapsBetweenWordsAndInsideLongOnes(t *testing.T) {
	assert.Equal(t, "to the  \nabcdefgh\n   ij   \n", draw(t, func(c *canvas.Canvas) { c.Message("to the  abcdefghij") }))
}
