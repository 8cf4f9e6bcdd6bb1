package text

import (
	"fmt"
	"time"
)

var units = [...]struct {
	name   string
	length time.Duration
}{{"day", 24 * time.Hour}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}}

// Countdown returns the time that is left as a timer shows it, such as "0:59".
func Countdown(left time.Duration) string {
	seconds := (max(0, left) + time.Second - 1) / time.Second
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Duration returns a length of time for people to read, in two units at most: "1 minute" or
// "2 hours 5 minutes". Below a second it reads as a tick is typed: "100ms".
func Duration(d time.Duration) string {
	switch {
	case d < 0 && -d > 0:
		return "-" + Duration(-d)
	case d != 0 && d < time.Second:
		return d.String()
	}
	d = d.Round(time.Millisecond)
	for i, unit := range units[:len(units)-1] {
		if d < unit.length {
			continue
		}
		next := units[i+1]
		d = d.Round(next.length)
		switch whole, rest := Count(int(d/unit.length), unit.name), d%unit.length; {
		case i > 0 && d == units[i-1].length: // it was rounded up to the next unit
			return Duration(d)
		case rest == 0:
			return whole
		default:
			return whole + " " + Count(int(rest/next.length), next.name)
		}
	}
	if d == time.Second {
		return "1 second"
	}
	return fmt.Sprintf("%g seconds", float64(d.Milliseconds())/1000)
}
