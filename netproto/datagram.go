package netproto

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"time"
)

// A SessionID finds a datagram's session, whatever address it came from.
type SessionID uint32

// A Key signs one session's datagrams.
type Key [16]byte

// A Side is one end of a session. It is signed with each datagram, so that none can be
// reflected back at its sender.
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

type signer struct {
	mac     hash.Hash
	scratch [sha256.Size]byte
}

func newSigner(key Key) signer { return signer{mac: hmac.New(sha256.New, key[:])} }

// sum is valid until the next call.
func (s *signer) sum(from Side, signed []byte) []byte {
	s.mac.Reset()
	s.scratch[0] = byte(from)
	s.mac.Write(s.scratch[:1])
	s.mac.Write(signed)
	return s.mac.Sum(s.scratch[:0])[:macBytes]
}

// open returns a datagram without its MAC, if that is valid.
func (s *signer) open(from Side, datagram []byte) (signed []byte, ok bool) {
	signed = datagram[:len(datagram)-macBytes]
	return signed, hmac.Equal(s.sum(from, signed), datagram[len(signed):])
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
