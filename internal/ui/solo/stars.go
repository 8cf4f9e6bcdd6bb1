package solo

import (
	"strings"

	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

const starWidth, starRows = 15, 5

// bigStar has each row in blocks and in ASCII.
var bigStar = [starRows][2]string{
	{`      ▄█▄`, `       #`},
	{`  ▄▄▄▄███▄▄▄▄`, `  ###########`},
	{`   ▀███████▀`, `    #######`},
	{`    ███▀███`, `    ### ###`},
	{`   █▀▀   ▀▀█`, `   ##     ##`},
}

// drawBigStars draws three, and lights those of a medal. In ASCII the others are dotted, since there may be no colours.
func drawBigStars(area widget.Area, medal stage.Medal) {
	t := area.Theme
	for m := stage.Bronze; m <= stage.Gold; m++ {
		for y, row := range bigStar {
			line := area.Glyph(row[0], row[1])
			if m > medal {
				line = area.Glyph(row[0], strings.ReplaceAll(row[1], "#", "."))
			}
			area.Print(int(m-stage.Bronze)*starWidth, y, widget.If(m <= medal, t.Warning, t.Border), line)
		}
	}
}
