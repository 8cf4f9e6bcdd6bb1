package board

import (
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
)

const noticeTime = 4 * time.Second

// ownDeath returns the latest death of a snake that is steered from here, while it is news.
func (s *scene) ownDeath() (player.Death, bool) {
	for _, d := range slices.Backward(s.match.Deaths) {
		if s.mine(d.Seat) {
			return d, s.within(noticeTime, d.At)
		}
	}
	return player.Death{}, false
}

func lateness(d player.Death) string {
	return fmt.Sprintf("your turn arrived %s late", millis(max(d.LateBy, time.Millisecond)))
}

// status returns the one thing that most needs saying, if any.
func (s *scene) status() span {
	p := s.palette
	badge := func(text string, colour rgb) span { return s.badge(" "+text+" ", colour) }
	if d, ok := s.ownDeath(); ok && d.LateBy > 0 && (s.steering() || !s.state.Playing()) {
		return badge(lateness(d), p.Warning)
	}
	switch watched := s.state.Snake(s.focus); {
	case s.room.Paused:
		return badge("Paused", p.Accent)
	case s.stoodIn:
		return badge("a bot is steering for you", p.Warning)
	case s.within(noticeTime/2, s.backAt):
		return badge("you are back", p.Good)
	case s.ringCloses():
		return badge("the walls are closing in", p.Danger)
	case s.overTCP() && s.within(doubtTime+noticeTime, s.transportSince):
		return badge("no UDP: playing over TCP", p.Warning)
	case s.steering() || !s.state.Playing() || watched == nil || s.mine(s.focus):
		return span{}
	case len(s.room.Seats) > 0 && !s.state.Rules.Mode.DropIn():
		return badge("watching "+cut(watched.Name, labelWidth)+" · you play next round", p.Panel)
	default:
		return badge("watching "+cut(watched.Name, labelWidth), p.Panel)
	}
}

// ringCloses is for the first ring alone: by the second, the player knows the sign.
func (s *scene) ringCloses() bool {
	for x := range int16(s.state.Map.Width()) {
		if s.doomed(game.Point{X: x}) {
			return true
		}
	}
	return false
}

// drawCard puts news over the field, at times when there is nothing to steer.
func (s *scene) drawCard() {
	colour, lines := s.card()
	if lines == nil {
		return
	}
	var rows []line
	width := 0
	for _, l := range lines {
		rows = append(rows, wrap(l, s.w-6)...)
		width = max(width, min(l.width(), s.w-6))
	}
	box := s.clearOfPlayer(image.Pt(width+6, len(rows)+2), image.Pt(2, 2), image.Pt(2, 1), image.Pt(2, 3), image.Pt(2, 0), image.Pt(2, 4))
	s.box(box, colour)
	for i, row := range rows {
		s.writeCentred(box, box.Min.Y+1+i, row)
	}
}

func (s *scene) card() (rgb, []line) {
	p := s.palette
	switch {
	case s.view.Status == player.Reconnecting:
		lines := []line{{s.strong("Reconnecting…", p.Warning)}}
		if len(s.room.Seats) > 0 {
			lines = append(lines, line{s.dim("your seat is held")})
		}
		return p.Warning, lines
	case s.room.Paused:
		return 0, nil
	case s.match.Stalled:
		return p.Warning, []line{{s.strong("The link is stalling", p.Warning)}, {s.dim("waiting for the next frame")}}
	case s.state.RoundEnd != 0:
		return s.verdict()
	}
	d, ok := s.ownDeath()
	if !ok || s.steering() || d.LateBy == 0 && !s.within(noticeTime/2, d.At) {
		return 0, nil
	}
	who := s.strong("You", p.Text)
	if len(s.room.Seats) > 1 {
		who = s.name(d.Victim)
	}
	lines := []line{s.obituary(d, who)}
	if d.LateBy > 0 {
		lines = append(lines, line{s.say(lateness(d), p.Warning)})
	}
	return p.Danger, lines
}

// verdict says who took the round or the match.
func (s *scene) verdict() (rgb, []line) {
	prize := fmt.Sprintf("round %d", s.state.Round)
	if s.state.Over {
		prize = "the match"
	}
	seat := game.Seat(bits.TrailingZeros32(uint32(s.state.Winners)))
	winner := s.state.Snake(seat)
	if winner == nil {
		return s.palette.Dim, []line{{s.strong("Nobody wins "+prize, s.palette.Text)}}
	}
	colour, who := s.colourOf(winner.Player), winner.Name+" wins "
	if s.state.Rules.Teams > 0 {
		colour, who = s.theme.TeamRGB(winner.Team), "Team "+s.theme.TeamName(winner.Team)+" wins "
		if len(s.room.Seats) == 1 && s.state.Winners.Has(s.room.Seats[0]) {
			who = "Your team wins "
		}
	} else if len(s.room.Seats) == 1 && s.mine(seat) {
		who = "You win "
	}
	lines := []line{{s.strong(who+prize, colour)}}
	if rules := s.state.Rules; !rules.Mode.DropIn() {
		lines = append(lines, line{
			s.say(strings.Repeat(s.symbol("★ ", "* "), int(winner.Wins)), s.palette.Warning),
			s.dim(strings.Repeat(s.symbol("☆ ", ". "), max(0, int(rules.Rounds)-int(winner.Wins)))),
		})
	}
	return colour, lines
}
