// Package bigscreen is a spectator's view for a projector: the whole board, large standings, how
// to join, and a replay of each round's last seconds.
package bigscreen

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/shell"
)

const (
	// replayAfter lets the round's end be seen first.
	replayAfter = 700 * time.Millisecond
	// Rounds are four seconds apart, so their replay is short. That of a match's last is slower and longer.
	roundReplay, roundSpeed = 2200 * time.Millisecond, 0.8
	matchReplay, matchSpeed = 3 * time.Second, 0.5
	// liveBefore is how many ticks before a round's first move the replay gives way.
	liveBefore = 3
)

// A Screen is one room's big screen. The zero value is ready.
type Screen struct {
	renderer board.Renderer
	// live is the match as last seen. replayAt is when the replay of its round is due, or zero.
	live     *player.Match
	replayAt time.Time
	playback *replay.Playback
}

// DrawBoard draws the match or a replay. It reports false if there is neither.
func (s *Screen) DrawBoard(a *shell.App, screen tcell.Screen, now time.Time, view player.View, way picture.WayIn) bool {
	s.follow(a, now, view.Match)
	o := board.Options{Big: &picture.Big{WayIn: way, Live: s.live}}
	switch {
	case s.playback != nil:
		view, o.Big.Replay, o.Banner, o.Speed = s.playback.View(now), true, "slow motion", s.playback.Speed()
		a.RedrawAt(s.playback.Wake())
		if s.playback.Ended() {
			a.RedrawAt(now)
		}
	case view.Match == nil:
		return false
	}
	a.RenderBoard(screen, &s.renderer, view, o)
	return true
}

// follow starts a replay after each round, and ends it before the next.
func (s *Screen) follow(a *shell.App, now time.Time, m *player.Match) {
	if m != nil {
		if m.State.RoundEnd != 0 && s.live != nil && s.live.State.RoundEnd != m.State.RoundEnd {
			s.replayAt = now.Add(replayAfter)
		}
		s.live = m
	}
	switch {
	case m != nil && m.State.Playing() && m.State.Tick+liveBefore >= m.State.RoundStart:
		s.playback, s.replayAt = nil, time.Time{}
	case s.playback != nil && s.playback.Ended():
		s.playback = nil
	case s.replayAt.IsZero():
	case now.Before(s.replayAt):
		a.RedrawAt(s.replayAt)
	default:
		s.replayAt = time.Time{}
		s.startReplay(now, a.Recorder.LastRoundEnd())
	}
}

func (s *Screen) startReplay(now time.Time, clip *replay.Replay) {
	if clip == nil {
		return
	}
	length, speed := roundReplay, roundSpeed
	if s.live.State.Over {
		length, speed = matchReplay, matchSpeed
	}
	s.playback = clip.Play(now)
	s.playback.Seek(now, clip.Length-length)
	s.playback.SetSpeed(now, speed)
}
