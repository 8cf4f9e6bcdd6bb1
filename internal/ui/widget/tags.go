package widget

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// safeBracket stands for "[" in text that tview parses, and the canvas draws it as "[". Every
// tag starts with that character, so text without it cannot hold or start one. tview.Escape
// is not used because it lets "[:::http://x]" through, and pieces that join into a tag.
// U+FDD0 is one of the code points that Unicode sets aside for a program's internal use.
const safeBracket = "\ufdd0"

// afterSkinTone follows an emoji's skin tone, where uniseg v0.4.7 would otherwise force a
// line break. It is a variation selector that has no use there.
const afterSkinTone = '\U000e01ef'

func isSkinTone(r rune) bool { return r >= '🏻' && r <= '🏿' }

func guardSkinTones(text string) string {
	var guarded strings.Builder
	for _, r := range text {
		guarded.WriteRune(r)
		if isSkinTone(r) {
			guarded.WriteRune(afterSkinTone)
		}
	}
	return guarded.String()
}

func unguardSkinTones(text string) string { return strings.ReplaceAll(text, string(afterSkinTone), "") }

// fromLiteral undoes [literal].
var fromLiteral = strings.NewReplacer(safeBracket, "[", string(afterSkinTone), "").Replace

// literal returns as much of any text as fits in limit columns, in a form that tview draws
// as it is, and the columns that it takes.
func literal(t *theme.Theme, text string, limit int) (safe string, width int) {
	var kept strings.Builder
	for char, w := range theme.Clusters(t.Plain(text)) {
		if width+w > limit {
			break
		}
		kept.WriteString(char)
		width += w
	}
	return strings.ReplaceAll(guardSkinTones(kept.String()), "[", safeBracket), width
}

// styleTag returns the tag for a style's foreground, bold and dim. A tag cannot name a palette
// colour, so its index is written as if it were an RGB value, and the canvas turns it back.
// The zero-width space keeps the character before the tag from joining with its "[".
func styleTag(style tcell.Style) string {
	fg, _, attrs := style.Decompose()
	colour := If(fg.Valid(), fmt.Sprintf("#%06x", uint32(fg&0xffffff)), "-")
	return "\u200b[" + colour + "::" + If(attrs&tcell.AttrBold != 0, "b", "B") + If(attrs&tcell.AttrDim != 0, "d", "D") + "]"
}
