package invite

import (
	"encoding/base32"
	"encoding/binary"
	"hash/crc32"
	"net/netip"
	"strconv"
	"strings"
)

const (
	// MaxLength is the most characters in an invite.
	MaxLength = 100
	// MaxHostName is the longest that fits as the first address, with a port, one secret and a room.
	MaxHostName = maxBody - len(Key{}) - 1 - len(Secret{}) - 3 - roomHashBytes

	// An invite begins with the prefix and one digit, which is the version of the format.
	prefix  = "snk"
	version = "1"

	checksumBytes = 4
	// maxBody is what is left of MaxLength, at five bits a character.
	maxBody = (MaxLength-len(prefix+version))*5/8 - checksumBytes

	// An address with no port has that of the one before it, and the first has firstPort.
	firstPort = 7777
)

// The byte after the key has these flags, and the count of addresses in its low bits.
const (
	hasServerSecret = 0x80
	hasRoomSecret   = 0x40
	hasRoomHash     = 0x20
	maxAddresses    = 0x07
)

// An address begins with a byte that has its kind, and hasPort if a port follows the host.
const (
	kindIPv4 = 0
	kindIPv6 = 1
	// kindName has the name's length added to it.
	kindName = 2
	hasPort  = 0x80
)

// letters has no character that a shell or a chat program acts on, and only one case.
var letters = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// Word returns the invite as people pass it on. The addresses get the space that there is, and the
// room's name becomes a hash if it does not fit in the rest.
func (i Invite) Word() string {
	var flags byte
	body := append(i.Key[:], 0)
	if i.ServerSecret != (Secret{}) {
		flags, body = flags|hasServerSecret, append(body, i.ServerSecret[:]...)
	}
	if i.RoomSecret != (Secret{}) {
		flags, body = flags|hasRoomSecret, append(body, i.RoomSecret[:]...)
	}
	lastPort := uint16(firstPort)
	for _, address := range i.Addresses {
		packed, port := packAddress(address, lastPort)
		if packed != nil && len(body)+len(packed)+roomHashBytes <= maxBody && flags&maxAddresses < maxAddresses {
			flags, body, lastPort = flags+1, append(body, packed...), port
		}
	}
	switch {
	case i.RoomIsHashed():
		flags, body = flags|hasRoomHash, append(body, i.roomHash...)
	case len(body)+len(i.Room) > maxBody:
		flags, body = flags|hasRoomHash, append(body, hashRoom(i.Room)...)
	default:
		body = append(body, i.Room...)
	}
	body[len(i.Key)] = flags
	return prefix + version + letters.EncodeToString(withChecksum(body))
}

func withChecksum(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

// packAddress returns nil for what is not HOST:PORT. It drops an IPv6 zone, which means nothing
// on another machine.
func packAddress(address string, lastPort uint16) (packed []byte, port uint16) {
	colon := strings.LastIndexByte(address, ':')
	number, err := strconv.ParseUint(address[colon+1:], 10, 16)
	if colon < 1 || err != nil {
		return nil, 0
	}
	host, port := strings.Trim(address[:colon], "[]"), uint16(number)
	switch ip, err := netip.ParseAddr(host); {
	case err != nil:
		packed = append([]byte{kindName + byte(len(host))}, host...)
	case ip.Unmap().Is4():
		packed = append([]byte{kindIPv4}, ip.Unmap().AsSlice()...)
	default:
		packed = append([]byte{kindIPv6}, ip.AsSlice()...)
	}
	if port == lastPort {
		return packed, port
	}
	packed[0] |= hasPort
	return binary.BigEndian.AppendUint16(packed, port), port
}
