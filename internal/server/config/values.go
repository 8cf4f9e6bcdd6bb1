package config

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

const (
	// maxDrain outlasts the longest round.
	maxDrain = 6 * time.Hour
	// defaultRemember lets a host act on Monday on what happened on Friday.
	defaultRemember, maxRemember = 3 * 24 * time.Hour, 30 * 24 * time.Hour
)

func number[T ~int | ~uint8](key string, into *T, least, most int) setting {
	return setting{key: key, set: func(s string) error {
		n, err := strconv.Atoi(strings.TrimSpace(s))
		if err != nil || n < least || n > most {
			return fmt.Errorf("%q must be a whole number from %d to %d", s, least, most)
		}
		*into = T(n)
		return nil
	}}
}

func duration(key string, into *time.Duration, least, most time.Duration) setting {
	return setting{key: key, set: func(s string) error {
		d, err := text.ParseDuration(s)
		switch {
		case err != nil:
			return err
		case d < least || d > most:
			return fmt.Errorf("%q must be from %s to %s", s, text.Duration(least), text.Duration(most))
		case d%time.Millisecond != 0:
			return fmt.Errorf("%q must be whole milliseconds", s)
		}
		*into = d
		return nil
	}}
}

func period(key string, into *time.Duration) setting {
	return duration(key, into, tick.MinPeriod, tick.MaxPeriod)
}

func choice[T comparable](key string, into *T, names []string, values []T) setting {
	return setting{key: key, set: func(s string) error {
		i := slices.Index(names, strings.ToLower(strings.TrimSpace(s)))
		if i < 0 {
			return fmt.Errorf("%q must be one of %s", s, strings.Join(names, ", "))
		}
		*into = values[i]
		return nil
	}}
}

var booleans = []string{"true", "false", "yes", "no", "on", "off", "1", "0"}

func boolean(key string, into *bool) setting {
	return choice(key, into, booleans, slices.Repeat([]bool{true, false}, len(booleans)/2))
}

func password(into *string) setting {
	return setting{key: "password", quoted: true, set: func(s string) error {
		*into = s
		if len(s) > lobby.MaxPassword {
			return fmt.Errorf("it has %d bytes; the most is %d", len(s), lobby.MaxPassword)
		}
		return nil
	}}
}

func enum(key string, into encoding.TextUnmarshaler) setting {
	return setting{key: key, set: func(s string) error { return into.UnmarshalText([]byte(strings.ToLower(strings.TrimSpace(s)))) }}
}

func address(key string, into *string, optional bool) setting {
	return setting{key: key, set: func(s string) error {
		*into = strings.TrimSpace(s)
		_, port, _ := net.SplitHostPort(*into)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil && (*into != "" || !optional) {
			return fmt.Errorf("%q must be HOST:PORT or :PORT, with a port up to %d", s, math.MaxUint16)
		}
		return nil
	}}
}

// validated is text that is empty or passes check.
func validated(key string, into *string, check func(string) error) setting {
	return setting{key: key, quoted: true, set: func(s string) error {
		*into = strings.TrimSpace(s)
		if *into == "" {
			return nil
		}
		return check(*into)
	}}
}

func path(key string, into *string) setting {
	return setting{key: key, quoted: true, set: func(s string) error {
		*into = s
		if strings.ContainsAny(s, "\x00\b\t\n\f\r") {
			return fmt.Errorf("%q holds a control character; put a path with backslashes in single quotes", s)
		}
		return nil
	}}
}

// displayText is text for players. Its lines are joined, and it is refused if it would be cut short.
func displayText(key string, into *string, clean func(string) string, limit string) setting {
	return setting{key: key, quoted: true, set: func(s string) error {
		s = strings.Join(strings.Fields(s), " ")
		*into = clean(s)
		// Cleaning may also drop what does not show, so the text is too long only if it is full too.
		if *into != s && *into == clean(s+".") {
			return errors.New("it is too long; the most is " + limit)
		}
		return nil
	}}
}
