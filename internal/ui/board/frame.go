package board

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// drawFrame draws the border, and the words that are set into it.
func (s *scene) drawFrame() {
	frame, colour := s.field.Inset(-1), s.palette.Border
	if death, ok := s.ownDeath(); ok && s.lively {
		if age, ok := s.age(death.Tick, deathTicks); ok {
			colour = s.palette.Danger.Mix(colour, float64(int(age))/deathTicks)
		}
	}
	goesOn := [4]bool{
		s.camera.Y > 0, s.camera.X+s.cells.X < s.state.Map.Width(),
		s.camera.Y+s.cells.Y < s.state.Map.Height(), s.camera.X > 0,
	}
	var sides [4]span
	for i := range sides {
		switch {
		case goesOn[i]:
			sides[i] = span{text: s.symbol("·", "."), fg: colour}
		case s.state.Rules.Wrap:
			sides[i] = span{text: [...]string{s.symbol("╌", "~"), s.symbol("╎", ":")}[i%2], fg: s.palette.Accent}
		default:
			sides[i] = span{text: string([...]rune{s.theme.Lines.Horizontal, s.theme.Lines.Vertical}[i%2]), fg: colour}
		}
	}
	s.outline(frame, colour, sides)

	left, right, top, bottom := frame.Min.X+2, frame.Max.X-2, frame.Min.Y, frame.Max.Y-1
	end := right
	for _, gauge := range []line{s.linkGauge(), s.hungerGauge(), s.clock()} {
		if gauge != nil && end-gauge.width()-2 >= left {
			end -= gauge.width() + 2
			s.write(end, top, s.w, gauge.padded())
			end--
		}
	}
	// The status hides nothing of the field: with no row above, it takes the title's place.
	status, title := line{s.status()}, s.title(end-left-2)
	if top > 0 {
		s.write(max(0, frame.Min.X+(frame.Dx()-status.width())/2), top-1, s.w, status)
	}
	if top == 0 && status.width() > 0 {
		s.write(left, top, s.w, status)
	} else if title != nil {
		s.write(left, top, s.w, title.padded())
	}
	if s.panel.Empty() {
		left = s.drawNewsAlong(left, right, bottom)
	}
	if row := s.hintRow(); row < s.h {
		s.writeCentred(s.whole(), row, s.hint(s.w))
	} else if hint := s.hint(right - left - 2); hint != nil {
		s.write(right-hint.width()-2, bottom, s.w, hint.padded())
	}
}

// hintRow is the row that is left for the hint. It may be off the screen.
func (s *scene) hintRow() int {
	if s.panel.Empty() {
		return s.under + 1
	}
	return s.under
}

// title keeps as many of its parts as fit.
func (s *scene) title(width int) line {
	rules := s.state.Rules
	title := line{s.strong(rules.Mode.String(), s.palette.Accent)}
	if !rules.Mode.DropIn() && s.state.Round > 0 {
		title = append(title, s.plain(fmt.Sprintf(" round %d", s.state.Round)), s.dim(fmt.Sprintf(" · first to %d", rules.Rounds)))
	}
	if rules.Wrap {
		title = append(title, s.dim(" · edges wrap"))
	}
	if s.state.Map.Name() != "" {
		title = append(title, s.dim(" · "+s.state.Map.Name()))
	}
	for ; len(title) > 0; title = title[:len(title)-1] {
		if title.width() <= width {
			return title
		}
	}
	return nil
}

// hint keeps as many of its parts as fit, and picks out the key that begins each.
func (s *scene) hint(width int) (hint line) {
	for part := range strings.SplitSeq(s.o.Hint, "  ") {
		key, does, _ := strings.Cut(strings.TrimSpace(part), " ")
		next := line{s.plain(key), s.dim(" " + does)}
		if hint != nil {
			next = append(line{{text: "  "}}, next...)
		}
		if key != "" && hint.width()+next.width() <= width {
			hint = append(hint, next...)
		}
	}
	return hint
}

func (s *scene) clock() line {
	deadline, at := s.state.Deadline(), max(s.state.Tick, s.state.RoundStart-1)
	if deadline == game.Never || s.state.Round == 0 || s.o.Banner != "" { // a replay has its own
		return nil
	}
	if s.state.RoundEnd != 0 {
		at = s.state.RoundEnd
	}
	left := (time.Duration(deadline-min(at, deadline))*s.match.Period + time.Second - 1) / time.Second
	text := fmt.Sprintf("%d:%02d", left/60, left%60)
	if s.thrifty && left > 60 { // a clock that ticks costs bytes every second
		text = fmt.Sprintf("%d min", (left+59)/60)
	}
	if left <= 10 && s.state.RoundEnd == 0 { // in words, since the clock jumps when only bots are left
		return line{s.strong("ends in "+text, s.palette.Danger)}
	}
	return line{s.plain(text)}
}

// hungerGauge is for the hungriest of the player's snakes, or the one that is watched.
func (s *scene) hungerGauge() line {
	hunger := -1
	for seat, snake := range s.state.Snakes {
		if s.state.Rules.Hunger && snake.Alive && s.featured(game.Seat(seat)) {
			hunger = max(hunger, int(snake.Hunger))
		}
	}
	if hunger < 0 {
		return nil
	}
	return append(line{s.dim("food ")}, s.foodBar(hunger, 8)...)
}

func (s *scene) foodBar(hunger, width int) line {
	full, colour := ((game.StarveTicks-hunger)*width+game.StarveTicks-1)/game.StarveTicks, s.palette.Good
	if 4*full <= width {
		colour = s.palette.Danger
	} else if 2*full <= width {
		colour = s.palette.Warning
	}
	return line{
		s.say(strings.Repeat(s.symbol("━", "="), full), colour),
		s.say(strings.Repeat(s.symbol("┄", "."), width-full), s.palette.Border),
	}
}

// drawPrompt keeps the end of a long draft in sight.
func (s *scene) drawPrompt() {
	if !s.o.Typing {
		return
	}
	row := image.Rect(s.field.Min.X-1, s.under, max(s.field.Max.X+1, s.panel.Max.X), s.under+1)
	s.fill(image.Rect(0, s.under, s.w, s.under+1), s.palette.Background)
	s.fill(row, s.palette.Panel)
	x := s.write(row.Min.X, s.under, s.w, line{s.badge(" say ", s.palette.Accent), {text: " "}})
	draft := s.plain(s.o.Draft)
	if over := theme.Width(draft.text) - (row.Max.X - x - 1); over > 0 {
		draft.text = strings.TrimPrefix(draft.text, cut(draft.text, over+1))
	}
	s.write(x, s.under, row.Max.X-x, line{draft, s.badge(" ", s.palette.Text)})
}
