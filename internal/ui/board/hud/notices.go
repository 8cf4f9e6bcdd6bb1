package hud

import (
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/field"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

const (
	noticeTime = 4 * time.Second
	// explainedSwerves is how many of a session's swerves are explained. One danger may take several.
	explainedSwerves = 5
)

// ownDeath returns the latest death of one of the player's snakes, and whether it is recent.
func (h hud) ownDeath() (player.Death, bool) {
	for _, d := range slices.Backward(h.Match.Deaths) {
		if h.Mine(d.Seat) {
			return d, h.Recent(d.At, noticeTime)
		}
	}
	return player.Death{}, false
}

// lagText says what lag had to do with a death, if anything.
func lagText(d player.Death) string {
	switch {
	case d.LateBy > 0:
		return fmt.Sprintf("your turn arrived %s late", millis(max(d.LateBy, time.Millisecond)))
	case d.UnseenFor > 0:
		return fmt.Sprintf("lag: you saw that snake %s late", millis(d.UnseenFor))
	}
	return ""
}

func (h hud) swerving() bool {
	return slices.ContainsFunc(h.Living, func(s *picture.Snake) bool { return s.Swerving })
}

// explainsSwerve reports whether one of the session's first swerves is foreseen or recent.
func (h hud) explainsSwerve() bool {
	swerves := h.Match.Swerves
	last := len(swerves) - 1 - max(0, h.View.Link.Mercies-explainedSwerves)
	return last >= 0 && h.Recent(swerves[last].At, noticeTime) || h.View.Link.Mercies < explainedSwerves && h.swerving()
}

// status returns the most urgent one-line notice, if any.
func (h hud) status() canvas.Span {
	p := h.Palette
	badge := func(text string, colour theme.RGB) canvas.Span { return h.Badge(" "+text+" ", colour) }
	death, died := h.ownDeath()
	switch watched := h.State.Snake(h.Focus); {
	case h.Options.Big != nil && h.Options.Big.Replay:
		return badge("REPLAY", p.Warning)
	case died && lagText(death) != "" && (h.Steering() || !h.State.Playing()):
		return badge(lagText(death), p.Warning)
	case h.Options.Stage != nil && h.Options.Stage.Tip != "":
		return badge(h.Options.Stage.Tip, p.Accent)
	case h.Room.Paused && !h.Room.StartsAt.IsZero():
		return badge("Get ready", p.Warning)
	case h.Room.Paused:
		return badge("Paused", p.Accent)
	case h.StandIn:
		return badge("a bot is steering for you", p.Warning)
	case h.JustBack():
		return badge("you are back", p.Good)
	case h.firstRingClosing():
		return badge("the walls are closing in", p.Danger)
	case h.Steering() && h.explainsSwerve():
		return badge("mercy turned you from a snake that lag hid", p.Warning)
	case h.swerving():
		return badge("mercy", p.Warning)
	case h.overTCP() && h.Recent(h.TransportSince, tcpWarningDelay+noticeTime):
		return badge("no UDP: playing over TCP", p.Warning)
	case h.Steering() || !h.State.Playing() || watched == nil || h.Mine(h.Focus) || h.Options.Big != nil && !h.Scrolls:
		return canvas.Span{}
	case len(h.Room.Seats) > 0 && !h.State.Rules.Mode.DropIn():
		return badge("watching "+canvas.Truncate(watched.Name, picture.NameWidth)+" · you play next round", p.Panel)
	default:
		return badge("watching "+canvas.Truncate(watched.Name, picture.NameWidth), p.Panel)
	}
}

// firstRingClosing ignores later rings: by then the player knows what the marked cells mean.
func (h hud) firstRingClosing() bool {
	for x := range int16(h.State.Map.Width()) {
		if field.Closing(h.State, game.Point{X: x}) {
			return true
		}
	}
	return false
}

// drawNoticeBox puts a notice over the field, at times when there is nothing to steer.
func (h hud) drawNoticeBox() {
	colour, lines := h.boxedNotice()
	if lines == nil {
		return
	}
	var rows []canvas.Line
	width := 0
	for _, l := range lines {
		rows = append(rows, l.Wrap(h.W-6)...)
		width = max(width, min(l.Width(), h.W-6))
	}
	box := h.PlaceBox(image.Pt(width+6, len(rows)+2), image.Pt(2, 2), image.Pt(2, 1), image.Pt(2, 3), image.Pt(2, 0), image.Pt(2, 4))
	h.Box(box, colour)
	h.WriteCentred(box, box.Min.Y+1, rows...)
}

func (h hud) boxedNotice() (border theme.RGB, lines []canvas.Line) {
	p := h.Palette
	death, died := h.ownDeath()
	switch party := h.partyNotice(); {
	case party != nil:
		return p.Warning, party
	case !h.View.BackBy.IsZero():
		h.RedrawAt(h.Now.Add(time.Second / 4))
		wait := "the match goes on when it is back · " + text.Countdown(h.View.BackBy.Sub(h.Now))
		return p.Warning, []canvas.Line{{h.Bold("The server is restarting", p.Warning)}, {h.Dim(wait)}}
	case h.View.Status == player.Reconnecting:
		border, lines = p.Warning, []canvas.Line{{h.Bold("Reconnecting…", p.Warning)}}
		if len(h.Room.Seats) > 0 {
			lines = append(lines, canvas.Line{h.Dim("your seat is held")})
		}
	case h.Room.Paused:
	case h.Match.Stalled:
		return p.Warning, []canvas.Line{{h.Bold("The link is stalling", p.Warning)}, {h.Dim("waiting for the next frame")}}
	case h.Options.Stage != nil && h.Options.Stage.Ending != "":
		return p.Accent, []canvas.Line{{h.Bold(h.Options.Stage.Ending, p.Text)}}
	case h.State.RoundEnd != 0 && (h.Options.Big == nil || !h.Options.Big.Replay):
		return h.winnerNotice()
	case died && !h.Steering() && (lagText(death) != "" || h.Recent(death.At, noticeTime/2)):
		who := h.Bold("You", p.Text)
		if len(h.Room.Seats) > 1 {
			who = h.Bold(death.Victim.Name, h.Colour(death.Victim))
		}
		border, lines = p.Danger, []canvas.Line{h.describeDeath(death, who)}
		if why := lagText(death); why != "" {
			lines = append(lines, canvas.Line{h.Text(why, p.Warning)})
		}
	}
	return border, lines
}

// winnerNotice says who won the round or the match.
func (h hud) winnerNotice() (border theme.RGB, lines []canvas.Line) {
	what := fmt.Sprintf("round %d", h.State.Round)
	if h.State.Over {
		what = "the match"
	}
	seat := game.Seat(bits.TrailingZeros32(uint32(h.State.Winners)))
	winner := h.State.Snake(seat)
	if winner == nil {
		return h.Palette.Dim, []canvas.Line{{h.Bold("Nobody wins "+what, h.Palette.Text)}}
	}
	colour, who := h.Colour(winner.Player), winner.Name+" wins "
	if h.State.Rules.Teams > 0 {
		colour, who = h.Theme.TeamRGB(winner.Team), "Team "+h.Theme.TeamName(winner.Team)+" wins "
		if len(h.Room.Seats) == 1 && h.State.Winners.Has(h.Room.Seats[0]) {
			who = "Your team wins "
		}
	} else if len(h.Room.Seats) == 1 && h.Mine(seat) {
		who = "You win "
	}
	lines = []canvas.Line{{h.Bold(who+what, colour)}}
	if rules := h.State.Rules; !rules.Mode.DropIn() {
		lines = append(lines, canvas.Line{
			h.Text(strings.Repeat(h.Glyph("★ ", "* "), int(winner.Wins)), h.Palette.Warning),
			h.Dim(strings.Repeat(h.Glyph("☆ ", ". "), max(0, int(rules.Rounds)-int(winner.Wins)))),
		})
	}
	return colour, lines
}
