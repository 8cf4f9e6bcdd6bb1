// Package replay records matches and plays them back. A replay is a start state and the
// frames that followed it, in the wire's own encoding; docs/replays.md gives the format.
package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/snakewire/snakewire/game"
)

// extension ends the name of a replay in the folder of recent matches.
const extension = ".snake"

const (
	magic = "SNAKEWIRE"
	// Version 2 is for a match with a rule that version 1 of the protocol lacks, so that
	// releases which do not read header.Needs refuse it.
	version1, version2 = 1, 2
	preamble           = len(magic) + 2

	// A recording that nears one of these limits goes on in a new file.
	maxBytes = 16 << 20
	// maxFrames is three hours at the default tick.
	maxFrames = 108_000
	// maxStarts bounds the snapshots, each of which is kept in memory as a state.
	maxStarts = 256
)

// The reasons to refuse a file. Errors wrap them.
var (
	ErrNotReplay = errors.New("it is not a Snakewire replay")
	ErrNewer     = errors.New("a newer release recorded it")
	ErrDamaged   = errors.New("it is damaged")
	ErrEmpty     = errors.New("it was cut short before the match began")
)

// A blockKind says what a block's payload is.
type blockKind uint8

const (
	headerBlock blockKind = iota + 1 // JSON: a header
	playBlock                        // messages as on TCP: MapData, Snapshot and Frame
	endBlock                         // nothing: the recording was finished
)

// header is what the messages do not say.
type header struct {
	Room    string       `json:"room"`
	Started time.Time    `json:"started"`
	Mine    game.SeatSet `json:"mine"`
	// Needs names the match's rows of [feature.Rules].
	Needs []string `json:"needs,omitempty"`
}

// A block is its kind (1 byte), its payload's length (3), a check of those (2), the payload,
// and a checksum (4). The first check tells a damaged length from a file that was cut short.
const (
	blockHead = 6
	blockTail = 4
)

// A checksum is the CRC-32 of the file so far, less its checksums: so a block that is lost,
// repeated or out of place counts as damage.
type checksum uint32

func (c *checksum) add(data []byte) uint32 {
	*c = checksum(crc32.Update(uint32(*c), crc32.IEEETable, data))
	return uint32(*c)
}

func (c *checksum) appendPreamble(buf []byte, version uint16) []byte {
	buf = binary.BigEndian.AppendUint16(append(buf, magic...), version)
	c.add(buf[len(buf)-preamble:])
	return buf
}

func (c *checksum) appendBlock(buf []byte, kind blockKind, payload []byte) []byte {
	buf = binary.BigEndian.AppendUint32(buf, uint32(kind)<<24|uint32(len(payload)))
	buf = binary.BigEndian.AppendUint16(buf, uint16(c.add(buf[len(buf)-4:])))
	return binary.BigEndian.AppendUint32(append(buf, payload...), c.add(payload))
}

func (c *checksum) readPreamble(data []byte) (rest []byte, err error) {
	switch {
	case !bytes.HasPrefix(data, []byte(magic[:min(len(data), len(magic))])):
		return nil, ErrNotReplay
	case len(data) < preamble:
		return nil, ErrEmpty
	}
	if v := binary.BigEndian.Uint16(data[len(magic):]); v > version2 {
		return nil, fmt.Errorf("%w: it is version %d, and this one reads up to %d; upgrade Snakewire", ErrNewer, v, version2)
	}
	c.add(data[:preamble])
	return data[preamble:], nil
}

var (
	errCutShort = errors.New("cut short")
	errChecksum = errors.New("a checksum does not match")
)

func (c *checksum) readBlock(data []byte) (kind blockKind, payload, rest []byte, err error) {
	// After a power cut, some file systems leave zeros where the last writes should be.
	mismatch := func(last int) error {
		if len(bytes.TrimRight(data, "\x00")) <= last-1 {
			return errCutShort
		}
		return errChecksum
	}
	if len(data) < blockHead {
		return 0, nil, nil, errCutShort
	}
	if uint16(c.add(data[:4])) != binary.BigEndian.Uint16(data[4:]) {
		return 0, nil, nil, mismatch(blockHead - 1)
	}
	end := blockHead + int(binary.BigEndian.Uint32(data)&0xffffff)
	if len(data) < end+blockTail {
		return 0, nil, nil, errCutShort
	}
	if c.add(data[blockHead:end]) != binary.BigEndian.Uint32(data[end:]) {
		return 0, nil, nil, mismatch(end + 1)
	}
	return blockKind(data[0]), data[blockHead:end], data[end+blockTail:], nil
}
