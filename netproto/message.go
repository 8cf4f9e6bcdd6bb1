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
	kindModerate
	kindControl
	kindWindow
	kindActive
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
	kindSuspended
	kindHeirs
	kindWill
	kindHostStatus
	kindPermissions
	kindRating
)

const (
	// From either side, on TCP.
	kindKeepAlive kind = iota + 128
	kindTunnel
	kindStandby
	kindAskHost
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

var constructors = func() (byKind [256]func() Message) {
	for _, f := range []func() Message{
		construct[Hello], construct[List], construct[Create], construct[Join], construct[Leave], construct[Configure],
		construct[AddBot], construct[RemoveBot], construct[Ready], construct[Rematch], construct[Sit], construct[SetTeam],
		construct[Kick], construct[HandOn], construct[Pause], construct[Stop], construct[Say], construct[AskScores],
		construct[Welcome], construct[Refused], construct[Bye], construct[Rooms], construct[MapData], construct[Room], construct[Left],
		construct[Snapshot], construct[Frame], construct[Chat], construct[Notice], construct[Scores], construct[Redirect],
		construct[Siblings], construct[Suspended], construct[KeepAlive], construct[Tunnel],
		construct[Heirs], construct[Will], construct[HostStatus], construct[Standby], construct[AskHost],
		construct[Moderate], construct[Permissions],
		construct[Control], construct[Window], construct[Active], construct[Rating],
		construct[Moves], construct[Ping], construct[Challenge], construct[Echo], construct[Quality], construct[Links],
		construct[Late], construct[AskSnapshot], construct[Emote], construct[Goodbye],
	} {
		byKind[f().kind()] = f
	}
	return byKind
}()

func construct[T any, P interface {
	*T
	Message
}]() Message {
	return P(new(T))
}

// IsCommand reports whether m is one of the ordered commands that [Welcome.Handled] counts.
func IsCommand(m Message) bool { return m.kind() > kindHello && m.kind() < kindWelcome }

// Encode appends m to buf as it goes on TCP: its length, its kind and its fields. It fails,
// and returns buf as it was, if a value that names something does not fit its field.
func Encode(buf []byte, m Message) ([]byte, error) {
	longer, err := appendBody(append(buf, 0, 0), m)
	if err != nil {
		return buf, fmt.Errorf("a message of kind %d cannot be sent: %w", m.kind(), err)
	}
	binary.BigEndian.PutUint16(longer[len(buf):], uint16(len(longer)-len(buf)-2))
	return longer, nil
}

// Append is [Encode] for a message that is known to fit. It leaves out one that does not.
func Append(buf []byte, m Message) []byte {
	buf, _ = Encode(buf, m)
	return buf
}

func appendBody(buf []byte, m Message) ([]byte, error) {
	c := coder{buf: append(buf, byte(m.kind()))}.run(m)
	return c.buf, c.err
}

// coders saves an allocation for each message, since a coder escapes through the interface.
var coders = sync.Pool{New: func() any { return new(coder) }}

// run codes a message, and returns the coder as that leaves it.
func (c coder) run(m Message) coder {
	pooled := coders.Get().(*coder)
	*pooled = c
	m.code(pooled)
	c, *pooled = *pooled, coder{}
	coders.Put(pooled)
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
	if constructors[body[0]] == nil {
		return nil, nil
	}
	m := constructors[body[0]]()
	if c := (coder{buf: body[1:], reading: true}).run(m); c.err != nil {
		return nil, fmt.Errorf("a message of kind %d is malformed: %w", body[0], c.err)
	}
	return m, nil
}
