package netproto

import (
	"encoding/binary"
	"time"

	"github.com/dchest/siphash"
)

// A SessionID finds a datagram's session, whatever address it came from.
type SessionID uint32

// A Key signs one session's datagrams. Each side has a half, the client the first, so that
// no datagram can be reflected back at its sender.
type Key [32]byte

// A Side is one end of a session.
type Side uint8

// The sides.
const (
	ClientSide Side = iota
	ServerSide
)

// A Seq numbers a side's datagrams from 1.
type Seq uint32

const (
	headerBytes = 16
	macBytes    = 8
	// ackWindow is how many datagrams one header acknowledges.
	ackWindow = 32
	// holdUnit is the unit of a header's hold time.
	holdUnit = 100 * time.Microsecond
	// maxHeld stands for any longer time too, and so gives no round trip.
	maxHeld = (1<<16 - 1) * holdUnit
)

type header struct {
	session SessionID
	seq     Seq
	ack     uint16        // the low bits of the newest sequence number received
	ackBits uint32        // bit i is set if number ack-i was received
	held    time.Duration // since that newest one arrived, so it can be left out of the round trip
}

func (h header) append(buf []byte) []byte {
	buf = binary.BigEndian.AppendUint32(buf, uint32(h.session))
	buf = binary.BigEndian.AppendUint32(buf, uint32(h.seq))
	buf = binary.BigEndian.AppendUint16(buf, h.ack)
	buf = binary.BigEndian.AppendUint32(buf, h.ackBits)
	return binary.BigEndian.AppendUint16(buf, uint16(min(h.held, maxHeld)/holdUnit))
}

func parseHeader(data []byte) header {
	return header{
		session: SessionID(binary.BigEndian.Uint32(data)),
		seq:     Seq(binary.BigEndian.Uint32(data[4:])),
		ack:     binary.BigEndian.Uint16(data[8:]),
		ackBits: binary.BigEndian.Uint32(data[10:]),
		held:    time.Duration(binary.BigEndian.Uint16(data[14:])) * holdUnit,
	}
}

// SessionOf returns the session that a datagram claims, if it has a possible size.
func SessionOf(datagram []byte) (id SessionID, ok bool) {
	if len(datagram) < headerBytes+macBytes || len(datagram) > MaxDatagram {
		return 0, false
	}
	return parseHeader(datagram).session, true
}

// mac is SipHash-2-4, which is made for short messages and keeps no state between them.
func (k *Key) mac(from Side, signed []byte) uint64 {
	half := k[int(from)*len(k)/2:]
	return siphash.Hash(binary.LittleEndian.Uint64(half), binary.LittleEndian.Uint64(half[8:]), signed)
}

// open returns a datagram without its MAC, if that is valid.
func (k *Key) open(from Side, datagram []byte) (signed []byte, ok bool) {
	signed = datagram[:len(datagram)-macBytes]
	return signed, k.mac(from, signed) == binary.LittleEndian.Uint64(datagram[len(signed):])
}

// A window remembers which of the latest numbers have been seen.
type window struct {
	newest uint32
	bits   uint64 // bit i is for newest-i
}

// admit reports whether n is new. One that is too old to tell is not.
func (w *window) admit(n uint32) bool {
	if n > w.newest {
		w.newest, w.bits = n, w.bits<<(n-w.newest)|1
		return true
	}
	bit := uint64(1) << (w.newest - n)
	fresh := n != 0 && bit != 0 && w.bits&bit == 0
	if fresh {
		w.bits |= bit
	}
	return fresh
}
