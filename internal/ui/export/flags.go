package export

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The board needs the least of these sizes. The greatest shows the largest map.
var minSize, maxSize = Size{30, 10}, Size{300, 140}

// A Size is a terminal's, written as 120x30.
type Size struct{ Columns, Rows int }

var sizePattern = regexp.MustCompile(`^\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*$`)

func (s *Size) UnmarshalText(text []byte) error {
	parts := sizePattern.FindStringSubmatch(string(text))
	if parts == nil {
		return fmt.Errorf("%q is not columns and rows, such as 120x30", text)
	}
	s.Columns, _ = strconv.Atoi(parts[1])
	s.Rows, _ = strconv.Atoi(parts[2])
	if s.Columns < minSize.Columns || s.Rows < minSize.Rows || s.Columns > maxSize.Columns || s.Rows > maxSize.Rows {
		return fmt.Errorf("%q is not from %dx%d to %dx%d", text, minSize.Columns, minSize.Rows, maxSize.Columns, maxSize.Rows)
	}
	return nil
}

// A Time is a place in a match, written as the viewer shows it (1:05), in seconds (65), or as 1m5s.
type Time time.Duration

var clockPattern = regexp.MustCompile(`^(?:(\d+):)?(\d+(?:\.\d+)?)$`)

func (t *Time) UnmarshalText(text []byte) error {
	typed := strings.ToLower(strings.Join(strings.Fields(string(text)), ""))
	d, err := time.ParseDuration(clockPattern.ReplaceAllString(typed, "0${1}m${2}s"))
	if err != nil || d < 0 {
		return fmt.Errorf("%q is not a time in the match, such as 1:05 or 65s", text)
	}
	*t = Time(d)
	return nil
}
