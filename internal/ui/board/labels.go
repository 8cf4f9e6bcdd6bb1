package board

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

const (
	emoteTime = 2 * time.Second
	// labelTicks is how long YOU follows a snake that has set off.
	labelTicks = 8
	labelWidth = 12
)

// drawLabels writes beside heads, the player's own first so that they get the best places.
func (s *scene) drawLabels() {
	for _, own := range []bool{true, false} {
		for seat := range game.Seat(len(s.state.Snakes)) {
			if s.alive(seat) && s.mine(seat) == own {
				if label := s.label(seat); label.text != "" {
					s.drawBeside(seat, label)
				}
			}
		}
	}
}

func (s *scene) label(seat game.Seat) span {
	snake := &s.state.Snakes[seat]
	name, colour := cut(snake.Name, labelWidth), s.colourOf(snake.Player)
	if emote, ok := s.emoteOf(seat); ok {
		bubble := s.badge(" "+EmoteName(emote.Emote)+" ", s.palette.Panel)
		bubble.fg = colour
		return bubble
	}
	fresh := s.waiting(seat) || !s.thrifty && s.tickOf(seat) < snake.Start+labelTicks
	if s.mine(seat) && (fresh || s.room.Paused || s.within(noticeTime/2, s.backAt)) {
		text := "YOU"
		if len(s.room.Seats) > 1 {
			text = fmt.Sprintf("P%d %s", slices.Index(s.room.Seats, seat)+1, name)
		}
		if s.waiting(seat) && snake.Start != s.state.RoundStart {
			text += fmt.Sprintf(" in %d", s.secondsTo(snake.Start))
		}
		return s.badge(" "+text+" ", colour)
	}
	if s.waiting(seat) || !s.steering() && !s.thrifty && (s.scale > 2 || seat == s.focus) {
		return s.say(name, colour)
	}
	for _, m := range s.meals {
		if m.seat == seat && s.mine(seat) && m.Kind != game.Food && s.state.Tick < m.tick+labelTicks {
			return s.strong(itemLooks[m.Kind].meaning, s.itemColour(m.Kind))
		}
	}
	return span{}
}

func (s *scene) emoteOf(seat game.Seat) (player.Emote, bool) {
	for _, e := range slices.Backward(s.match.Emotes) {
		if e.Seat == seat {
			muted := slices.ContainsFunc(s.room.Occupants, func(o lobby.Occupant) bool { return o.Seat == seat && s.o.Muted[o.Member] })
			return e, !muted && s.within(emoteTime, e.At)
		}
	}
	return player.Emote{}, false
}

// drawBeside puts a label where it hides least, and never in the snake's way.
func (s *scene) drawBeside(seat game.Seat, label span) {
	head, width := s.spotsOf(s.body(seat)[0]), line{label}.width()
	if !head.Overlaps(s.field) {
		return
	}
	middle := min(max(head.Min.X+(head.Dx()-width+1)/2, s.field.Min.X), s.field.Max.X-width)
	best, least := image.Point{}, width+1
	for _, off := range []int{s.gap(), s.gap() + 1, s.gap() + 2, s.gap() + 3} {
		places := [...]image.Point{
			game.Up: {middle, head.Min.Y - 1 - off}, game.Down: {middle, head.Max.Y + off},
			game.Right: {head.Max.X + 1 + 2*off, head.Min.Y}, game.Left: {head.Min.X - 1 - 2*off - width, head.Min.Y},
		}
		for _, side := range []game.Dir{game.Up, game.Down, game.Right, game.Left} {
			hidden := 0
			for i := range width {
				if spot := s.at(places[side].X+i, places[side].Y); spot == nil || spot.busy {
					hidden++
				}
			}
			if hidden < least && side != s.match.Snakes[seat].Heading {
				best, least = places[side], hidden
			}
		}
	}
	if least > width || least > 0 && (!s.mine(seat) || !s.waiting(seat)) {
		return // only a player who is looking for their snake is worth hiding something for
	}
	s.occupy(image.Rect(best.X, best.Y, s.write(best.X, best.Y, width, line{label}), best.Y+1))
}
