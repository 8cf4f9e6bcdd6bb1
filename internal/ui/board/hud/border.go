package hud

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/field"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
)

// drawBorder draws the field's border, and the text that is set into it.
func (h hud) drawBorder() {
	border, colour := h.Field.Inset(-1), h.Palette.Border
	death, died := h.ownDeath()
	if died && h.Effects {
		if age, ok := h.Age(death.Tick, picture.DeathTicks); ok {
			colour = h.Palette.Danger.Mix(colour, float64(int(age))/picture.DeathTicks)
		}
	}
	var sides [4]canvas.Span
	end := h.Camera.Add(h.Cells)
	for i, mapGoesOn := range [4]bool{h.Camera.Y > 0, end.X < h.State.Map.Width(), end.Y < h.State.Map.Height(), h.Camera.X > 0} {
		if mapGoesOn {
			sides[i] = canvas.Span{Text: h.Glyph("·", "."), Fg: colour}
		} else if h.State.Rules.Wrap {
			sides[i] = canvas.Span{Text: [...]string{h.Glyph("╌", "~"), h.Glyph("╎", ":")}[i%2], Fg: h.Palette.Accent}
		}
	}
	h.Border(border, colour, sides)
	h.drawTopText(border.Min.X+2, border.Max.X-2, border.Min.Y)
	h.drawBottomText(border.Min.X+2, border.Max.X-2, border.Max.Y-1)
}

func (h hud) drawTopText(left, right, y int) {
	for _, gauge := range []canvas.Line{h.linkGauge(), h.hungerGauge(), h.boostGauge(), h.clock()} {
		if x := right - gauge.Width() - 2; gauge != nil && x >= left {
			h.Write(x, y, h.W, gauge.Padded()...)
			right = x - 1
		}
	}
	// The status hides nothing of the field: with no row above, it takes the title's place.
	status := canvas.Line{h.status()}
	h.Write(max(0, h.Field.Min.X-1+(h.Field.Dx()+2-status.Width())/2), y-1, h.W, status...)
	if y == 0 && status.Width() > 0 {
		h.Write(left, y, h.W, status...)
	} else if title := h.title(right - left - 2); len(title) > 0 {
		left = h.Write(left, y, h.W, title.Padded()...)
		if legend := field.Legend(h.Context, right-left-3); h.Panel.Empty() && legend != nil {
			h.Write(right-legend.Width()-2, y, h.W, append(canvas.Line{canvas.Space}, legend...)...)
		}
	}
}

// drawBottomText puts the hint in a row of its own if the screen has one, and else in the border.
func (h hud) drawBottomText(left, right, y int) {
	hintRow := h.Below
	if h.Panel.Empty() {
		left = h.drawFeedInBorder(left, right, y)
	}
	if h.Panel.Empty() || h.Options.Stage != nil {
		hintRow++ // the scores or the goal come first
	}
	if hintRow < h.H {
		h.WriteCentred(h.Bounds(), hintRow, h.hint(h.W))
	} else if hint := h.hint(right - left - 2); len(hint) > 0 {
		h.Write(right-hint.Width()-2, y, h.W, hint.Padded()...)
	}
}

// title keeps as many of its parts as fit.
func (h hud) title(width int) canvas.Line {
	rules := h.State.Rules
	title := canvas.Line{h.Bold(rules.Mode.String(), h.Palette.Accent)}
	if h.Options.Stage != nil {
		title[0] = h.Bold(h.Options.Stage.Title, h.Palette.Accent)
	}
	if !rules.Mode.DropIn() && h.State.Round > 0 && (h.Options.Stage == nil || rules.Rounds > 1) {
		if h.Options.Stage != nil {
			title = append(title, h.Dim(" ·"))
		}
		title = append(title, h.Plain(fmt.Sprintf(" round %d", h.State.Round)), h.Dim(fmt.Sprintf(" · first to %d", rules.Rounds)))
	}
	if rules.Wrap {
		title = append(title, h.Dim(" · edges wrap"))
	}
	if h.State.Map.Name() != "" && h.Options.Stage == nil {
		title = append(title, h.Dim(" · "+h.State.Map.Name()))
	}
	for len(title) > 0 && title.Width() > width {
		title = title[:len(title)-1]
	}
	return title
}

// hint keeps as many of its parts as fit, and picks out the key that begins each.
func (h hud) hint(width int) (hint canvas.Line) {
	hint = make(canvas.Line, 0, 3*(1+strings.Count(h.Options.Hint, "  ")))
	for part := range strings.SplitSeq(h.Options.Hint, "  ") {
		key, action, _ := strings.Cut(strings.TrimSpace(part), " ")
		next := canvas.Line{{Text: "  "}, h.Plain(key), h.Dim(" " + action)}
		if len(hint) == 0 {
			next = next[1:]
		}
		if needs := next.Width(); key != "" && needs <= width {
			hint, width = append(hint, next...), width-needs
		}
	}
	return hint
}

func (h hud) clock() canvas.Line {
	deadline, at := h.State.Deadline(), cmp.Or(h.State.RoundEnd, max(h.State.Tick, h.State.RoundStart-1))
	if deadline == game.Never || h.State.Round == 0 || h.Options.Banner != "" { // a replay has its own
		return nil
	}
	seconds := (time.Duration(deadline-min(at, deadline))*h.Match.Period + time.Second - 1) / time.Second
	text := fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	if h.LowBandwidth && seconds > 60 { // showing seconds costs bytes every second
		text = fmt.Sprintf("%d min", (seconds+59)/60)
	}
	if seconds <= 10 && h.State.RoundEnd == 0 { // in words, since the clock jumps when only bots are left
		return canvas.Line{h.Bold("ends in "+text, h.Palette.Danger)}
	}
	return canvas.Line{h.Plain(text)}
}

// hungerGauge is for the hungriest of the player's snakes, or the one that is watched.
func (h hud) hungerGauge() canvas.Line {
	const width = 8
	hunger := -1
	for seat, snake := range h.State.Snakes {
		if h.State.Rules.Hunger && snake.Alive && h.Followed(game.Seat(seat)) {
			hunger = max(hunger, int(snake.Hunger))
		}
	}
	full, colour := ((game.StarveTicks-hunger)*width+game.StarveTicks-1)/game.StarveTicks, h.Palette.Good
	switch {
	case hunger < 0:
		return nil
	case full <= width/4:
		colour = h.Palette.Danger
	case full <= width/2:
		colour = h.Palette.Warning
	}
	return canvas.Line{
		h.Dim("food "),
		h.Text(strings.Repeat(h.Glyph("━", "="), full), colour),
		h.Text(strings.Repeat(h.Glyph("┄", "."), width-full), h.Palette.Border),
	}
}
