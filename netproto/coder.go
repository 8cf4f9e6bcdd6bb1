package netproto

import (
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
)

var errShort = errors.New("it ends too soon")

// A coder writes fields to a bit stream or reads them from one, most significant bit
// first. After an error it reads zeros, so code need not check each field.
type coder struct {
	buf     []byte
	bit     int // the next one
	reading bool
	unset   int // last flags that are not written unless a set one follows
	err     error
}

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// require fails a read in which a field is out of range.
func (c *coder) require(ok bool, field string) {
	if c.reading && !ok {
		c.fail(fmt.Errorf("%s is out of range", field))
	}
}

func (c *coder) put(v uint64, bits int) {
	for bits > 0 {
		free := 8 - c.bit%8
		if free == 8 {
			c.buf = append(c.buf, 0)
		}
		n := min(free, bits)
		bits -= n
		c.buf[len(c.buf)-1] |= byte(v>>bits&(1<<n-1)) << (free - n)
		c.bit += n
	}
}

func (c *coder) get(bits int) (v uint64) {
	if c.bit+bits > 8*len(c.buf) {
		c.fail(errShort)
	}
	for bits > 0 && c.err == nil {
		left := 8 - c.bit%8
		n := min(left, bits)
		v = v<<n | uint64(c.buf[c.bit/8]>>(left-n))&(1<<n-1)
		bits -= n
		c.bit += n
	}
	return v
}

type integer interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int | ~int16 | ~int64
}

// enum codes a field that names something, such as a seat or a mode. The nearest value
// would name something else, so one that does not fit fails the write.
func enum[T integer](c *coder, v *T, bits int, field string) {
	if !c.reading && uint64(*v)>>bits != 0 {
		c.fail(fmt.Errorf("%s is %d, which does not fit %d bits", field, *v, bits))
	}
	number(c, v, bits)
}

// number codes an amount. One too large for its field is written as the largest.
func number[T integer](c *coder, v *T, bits int) {
	if c.reading {
		*v = T(c.get(bits))
	} else {
		c.put(min(uint64(max(*v, 0)), 1<<bits-1), bits)
	}
}

func (c *coder) flag(v *bool) {
	switch {
	case c.reading:
		*v = c.get(1) == 1
	case *v:
		c.put(1, 1)
	default:
		c.put(0, 1)
	}
}

// lastFlag ends a message, or says that more follows. Those that are unset at the end take no
// room, since a message is padded to whole bytes with zeros.
func (c *coder) lastFlag(v *bool) {
	switch {
	case c.reading:
		*v = c.bit < 8*len(c.buf) && c.present(false)
	case *v:
		c.put(1, c.unset+1)
		c.unset = 0
	default:
		c.unset++
	}
}

// present codes whether an optional part follows, which a writer says.
func (c *coder) present(is bool) bool {
	c.flag(&is)
	return is
}

// escape codes a field of all ones, or nothing, before a field of that width which never has them.
func (c *coder) escape(is bool, bits int) bool {
	if c.reading {
		start := c.bit
		is = c.get(bits) == 1<<bits-1
		if !is {
			c.bit = start
		}
	} else if is {
		c.put(1<<bits-1, bits)
	}
	return is
}

func (c *coder) millis(d *time.Duration, bits int) {
	ms := d.Round(time.Millisecond).Milliseconds()
	number(c, &ms, bits)
	if c.reading {
		*d = time.Duration(ms) * time.Millisecond
	}
}

// signedMillis is 16 bits of two's complement.
func (c *coder) signedMillis(d *time.Duration) {
	ms := uint16(int16(min(max(d.Round(time.Millisecond).Milliseconds(), -1<<15), 1<<15-1)))
	number(c, &ms, 16)
	if c.reading {
		*d = time.Duration(int16(ms)) * time.Millisecond
	}
}

// list codes a count and then each element. It allocates only for what is really there.
func list[T any](c *coder, items *[]T, countBits, most int, each func(*T)) {
	n := min(len(*items), most)
	number(c, &n, countBits)
	c.require(n <= most, "a count")
	for i := 0; i < n && c.err == nil; i++ {
		if c.reading {
			*items = append(*items, *new(T))
		}
		each(&(*items)[i])
	}
}

func (c *coder) array(bytes []byte) {
	for i := range bytes {
		number(c, &bytes[i], 8)
	}
}

func (c *coder) bytes(b *[]byte, countBits, most int) {
	list(c, b, countBits, most, func(v *byte) { number(c, v, 8) })
}

// secret codes a string that is compared and never shown, and so is not cleaned.
func (c *coder) secret(s *string) { c.string(s, 8) }
func (c *coder) name(s *string)   { c.text(s, 8, text.NameBytes, text.Name) }
func (c *coder) line(s *string)   { c.text(s, 16, text.LineBytes, text.Line) }

// text cleans what it reads. It writes no more than a reader would keep, so that no text
// can push a message past its limit.
func (c *coder) text(s *string, countBits, most int, clean func(string) string) {
	v := *s
	if len(v) > most {
		v = clean(v)
	}
	c.string(&v, countBits)
	if c.reading {
		*s = clean(v)
	}
}

func (c *coder) string(s *string, countBits int) {
	b := []byte(*s)
	c.bytes(&b, countBits, 1<<countBits-1)
	if c.reading {
		*s = string(b)
	}
}

func (c *coder) tick(t *game.Tick) { number(c, t, 32) }
func (c *coder) seat(s *game.Seat) { enum(c, s, 5, "the seat") }

func (c *coder) dir(d *game.Dir) {
	clockwise := max(*d, game.Up) - game.Up
	enum(c, &clockwise, 2, "the direction")
	if c.reading {
		*d = game.Up + clockwise
	}
}

func (c *coder) point(p *game.Point) {
	enum(c, &p.X, 7, "the column")
	enum(c, &p.Y, 7, "the row")
}
