package netproto

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
)

// A Message is a pointer to one of this package's message structs.
type Message interface {
	kind() kind
	code(*coder)
}

// A kind is a message's first byte. Numbers are never reused.
type kind uint8

const (
	// From a client, on TCP.
	kindHello kind = iota + 1
	kindList
	kindCreate
	kindJoin
	kindLeave
	kindConfigure
	kindAddBot
	kindRemoveBot
	kindReady
	kindRematch
	kindSit
	kindSetTeam
	kindKick
	kindHandOn
	kindPause
	kindStop
	kindSay
	kindAskScores
)

const (
	// From the server, on TCP. A frame may also be mirrored in a datagram.
	kindWelcome kind = iota + 64
	kindRefused
	kindBye
	kindRooms
	kindMapData
	kindRoom
	kindLeft
	kindSnapshot
	kindFrame
	kindChat
	kindNotice
	kindScores
	kindRedirect
	kindSiblings
)

const (
	// From either side, on TCP.
	kindKeepAlive kind = iota + 128
	kindTunnel
)

const (
	// In datagrams.
	kindMoves kind = iota + 160
	kindPing
	kindChallenge
	kindEcho
	kindQuality
	kindLinks
	kindLate
	kindAskSnapshot
	kindEmote
	kindGoodbye
)

var blanks = func() (byKind [256]func() Message) {
	for _, f := range []func() Message{
		blank[Hello], blank[List], blank[Create], blank[Join], blank[Leave], blank[Configure],
		blank[AddBot], blank[RemoveBot], blank[Ready], blank[Rematch], blank[Sit], blank[SetTeam],
		blank[Kick], blank[HandOn], blank[Pause], blank[Stop], blank[Say], blank[AskScores],
		blank[Welcome], blank[Refused], blank[Bye], blank[Rooms], blank[MapData], blank[Room], blank[Left],
		blank[Snapshot], blank[Frame], blank[Chat], blank[Notice], blank[Scores], blank[Redirect],
		blank[Siblings], blank[KeepAlive], blank[Tunnel],
		blank[Moves], blank[Ping], blank[Challenge], blank[Echo], blank[Quality], blank[Links],
		blank[Late], blank[AskSnapshot], blank[Emote], blank[Goodbye],
	} {
		byKind[f().kind()] = f
	}
	return byKind
}()

func blank[T any, P interface {
	*T
	Message
}]() Message {
	return P(new(T))
}

// IsCommand reports whether m is one of the ordered commands that [Welcome.Handled] counts.
func IsCommand(m Message) bool { return m.kind() > kindHello && m.kind() < kindWelcome }

// Append appends m to buf as it goes on TCP: its length, its kind and its fields.
func Append(buf []byte, m Message) []byte {
	start := len(buf)
	buf = appendBody(append(buf, 0, 0), m)
	binary.BigEndian.PutUint16(buf[start:], uint16(len(buf)-start-2))
	return buf
}

func appendBody(buf []byte, m Message) []byte {
	return coder{buf: append(buf, byte(m.kind()))}.run(m).buf
}

// coders saves an allocation for each message, since a coder escapes through the interface.
var coders = sync.Pool{New: func() any { return new(coder) }}

// run codes a message, and returns the coder as that leaves it.
func (c coder) run(m Message) coder {
	lent := coders.Get().(*coder)
	*lent = c
	m.code(lent)
	c, *lent = *lent, coder{}
	coders.Put(lent)
	return c
}

// Read reads the body of the next message from a stream: its kind and its fields. It
// refuses one longer than limit before it reads or allocates for it.
func Read(r io.Reader, limit int) ([]byte, error) {
	var length [2]byte
	if _, err := io.ReadFull(r, length[:]); err != nil {
		return nil, err
	}
	n, err := bodyLength(length[:], limit)
	if err != nil {
		return nil, err
	}
	body := make([]byte, n)
	if _, err := io.ReadFull(r, body); errors.Is(err, io.EOF) {
		return nil, io.ErrUnexpectedEOF
	} else if err != nil {
		return nil, err
	}
	return body, nil
}

// Cut is [Read] for a reader that cannot wait. It returns the body of the first message in
// data, and what follows it. While that message is incomplete, body is nil and rest is data.
func Cut(data []byte, limit int) (body, rest []byte, err error) {
	if len(data) < 2 {
		return nil, data, nil
	}
	n, err := bodyLength(data, limit)
	if err != nil || len(data) < 2+n {
		return nil, data, err
	}
	return data[2 : 2+n : 2+n], data[2+n:], nil
}

func bodyLength(framed []byte, limit int) (int, error) {
	n := int(binary.BigEndian.Uint16(framed))
	if n > limit {
		return 0, fmt.Errorf("%w: it has %d bytes, and the most is %d", ErrTooLong, n, limit)
	}
	return n, nil
}

// ErrTooLong is returned by [Read] and [Cut].
var ErrTooLong = errors.New("a message is too long")

// Parse decodes a body. It returns nil for a kind that it does not know, and ignores
// whatever follows the fields that it knows, so that later releases can add both.
func Parse(body []byte) (Message, error) {
	if len(body) == 0 {
		return nil, errors.New("a message is empty")
	}
	if blanks[body[0]] == nil {
		return nil, nil
	}
	m := blanks[body[0]]()
	if c := (coder{buf: body[1:], reading: true}).run(m); c.err != nil {
		return nil, fmt.Errorf("a message of kind %d is malformed: %w", body[0], c.err)
	}
	return m, nil
}
