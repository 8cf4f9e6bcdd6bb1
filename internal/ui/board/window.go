package board

import (
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
)

// Window returns the largest map that a terminal shows whole.
func Window(columns, rows int, t *theme.Theme) lobby.Window {
	cell := 2
	if canvas.HasPixels(t) {
		cell = 1
	}
	return lobby.Window{Width: max(1, (columns-2)/cell), Height: max(1, 2*(rows-3)/cell)}
}
