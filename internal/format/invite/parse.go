package invite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/snakewire/snakewire/internal/format/text"
)

// The errors of Parse. They quote nothing, since even a damaged invite holds its secret.
var (
	ErrDamaged = errors.New("this invite is damaged; copy all of it again, or ask for a new one")
	ErrNewer   = errors.New("this invite is damaged, or from a newer Snakewire; copy all of it again, or update")
)

var (
	// resembles matches an invite that is cut short or has lost its start. What comes before
	// a dot may be part of a host's name, and so must look more like an invite.
	resembles = regexp.MustCompile(`(` + prefix + `[0-9][a-z0-9]{4}|[a-z0-9]{30})[^.]*\.*$|` + prefix + `[0-9][a-z0-9]{20}`)
	laterWord = regexp.MustCompile(`^` + prefix + `[2-9]`)
	notLetter = regexp.MustCompile(`[^a-z0-9]+`)
	hostName  = regexp.MustCompile(`^[\pL\pN._-]+$`)
)

// Resembles reports whether what was typed is meant as an invite, whole or not. If so, it must be
// neither dialled as a host's name nor shown.
func Resembles(typed string) bool {
	_, err := Parse(typed)
	visible := func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }
	pieces := strings.FieldsFunc(strings.ToLower(typed), func(r rune) bool { return !visible(r) })
	return err == nil || resembles.MatchString(strings.Join(pieces, ""))
}

// Parse finds an invite in what was typed or pasted. It may be in any case, broken over lines,
// and among other words and punctuation.
func Parse(typed string) (Invite, error) {
	pieces, failure := notLetter.Split(strings.ReplaceAll(strings.ToLower(typed), prefix, " "+prefix), -1), ErrDamaged
	for first := range pieces {
		word := ""
		for _, piece := range pieces[first:] {
			word += piece
			if len(word) > MaxLength {
				break
			}
			if i, ok := parseWord(word); ok {
				return i, nil
			}
			if laterWord.MatchString(word) {
				failure = ErrNewer
			}
		}
	}
	return Invite{}, failure
}

func parseWord(word string) (i Invite, ok bool) {
	digits, prefixed := strings.CutPrefix(word, prefix+version)
	if !prefixed {
		return i, false
	}
	raw, err := letters.DecodeString(digits)
	if err != nil || len(raw) < checksumBytes {
		return i, false
	}
	// Comparing the text also covers the spare bits of the last character.
	body := slices.Clip(raw[:len(raw)-checksumBytes])
	if letters.EncodeToString(withChecksum(body)) != digits {
		return i, false
	}
	r := &reader{rest: body, port: firstPort}
	i = r.invite()
	return i, !r.failed
}

// A reader gives zeros once it has failed.
type reader struct {
	rest   []byte
	port   uint16 // of the latest address
	failed bool
}

func (r *reader) require(holds bool) { r.failed = r.failed || !holds }

func (r *reader) take(n int) (taken []byte) {
	r.require(n <= len(r.rest))
	if r.failed {
		return make([]byte, n)
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

func (r *reader) invite() (i Invite) {
	i.Key = Key(r.take(len(i.Key)))
	flags := r.take(1)[0]
	if flags&hasServerSecret != 0 {
		i.ServerSecret = Secret(r.take(len(i.ServerSecret)))
	}
	if flags&hasRoomSecret != 0 {
		i.RoomSecret = Secret(r.take(len(i.RoomSecret)))
	}
	for range flags & maxAddresses {
		i.Addresses = append(i.Addresses, r.address())
	}
	if flags&hasRoomHash != 0 {
		i.roomHash = r.take(roomHashBytes)
	} else {
		i.Room = string(r.take(len(r.rest)))
	}
	r.require(len(i.Addresses) > 0 && len(r.rest) == 0 && i.Room == text.Name(i.Room))
	return i
}

func (r *reader) address() string {
	var host string
	first := r.take(1)[0]
	switch kind := first &^ hasPort; kind {
	case kindIPv4:
		host = netip.AddrFrom4([4]byte(r.take(4))).String()
	case kindIPv6:
		host = "[" + netip.AddrFrom16([16]byte(r.take(16))).String() + "]"
	default:
		host = string(r.take(int(kind - kindName)))
		r.require(hostName.MatchString(host))
	}
	if first&hasPort != 0 {
		r.port = binary.BigEndian.Uint16(r.take(2))
	}
	return fmt.Sprintf("%s:%d", host, r.port)
}
