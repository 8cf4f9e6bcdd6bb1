package lobby

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
)

const (
	// A member may say chatBurst lines at once, and then chatRate a second.
	chatBurst = 8
	chatRate  = 1
	// The whole room may say roomChatBurst lines at once, and then roomChatRate a second. A member
	// who has been silent for quietFor is let through all the same.
	roomChatBurst = 24
	roomChatRate  = 4
	quietFor      = 15 * time.Second
	// keptLines is what a newcomer, or someone whose connection was replaced, is told.
	keptLines = 20
)

// A Line is something said in a room.
type Line struct {
	// Number counts from 1 in each room, so that a line sent again can be known.
	Number uint32
	Member MemberID
	Name   string
	Text   string
}

// Say adds a line to the chat, and returns it to be sent to every member.
func (r *Room) Say(now time.Time, id MemberID, words string) (Line, error) {
	m, err := r.activeMember(now, id)
	if err != nil {
		return Line{}, err
	}
	line := Line{Number: 1, Member: id, Name: m.Name, Text: text.Line(words)}
	switch {
	case line.Text == "":
		return Line{}, BadRequest.refuse("there is nothing to say")
	case m.chat.TokensAt(now) < 1:
		return Line{}, TooFast.refuse("you are chatting too fast; wait a moment")
	case r.chatter.TokensAt(now) < 1 && now.Sub(m.spoke) < quietFor:
		return Line{}, TooFast.refuse("the room's chat is busy; wait a moment")
	case len(r.chat) > 0:
		line.Number = r.chat[len(r.chat)-1].Number + 1
	}
	m.chat.AllowN(now, 1)
	r.chatter.AllowN(now, 1)
	m.spoke = now
	r.chat = append(r.chat[max(0, len(r.chat)+1-keptLines):], line)
	return line, nil
}

// Chat returns the latest lines, oldest first.
func (r *Room) Chat() []Line { return slices.Clone(r.chat) }
