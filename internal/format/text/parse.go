package text

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	durationPart = regexp.MustCompile(`([0-9.]+)(w|weeks?|d|days?|hrs?|hours?|mins?|minutes?|secs?|seconds?)($|[0-9.])`)
	hoursIn      = map[byte]float64{'w': 7 * 24, 'd': 24}
)

// ParseDuration reads a length of time as people type it: "100ms", "1h30m", "7d" or "2 Weeks".
func ParseDuration(typed string) (time.Duration, error) {
	var plain strings.Builder
	rest := strings.ToLower(strings.Join(strings.Fields(typed), ""))
	for at := durationPart.FindStringSubmatchIndex(rest); at != nil; at = durationPart.FindStringSubmatchIndex(rest) {
		number, unit := rest[at[2]:at[3]], rest[at[4]]
		if n, err := strconv.ParseFloat(number, 64); err == nil && hoursIn[unit] > 0 {
			number, unit = strconv.FormatFloat(n*hoursIn[unit], 'f', -1, 64), 'h'
		}
		plain.WriteString(rest[:at[0]] + number + string(unit))
		rest = rest[at[5]:]
	}
	d, err := time.ParseDuration(plain.String() + rest)
	if err != nil {
		return 0, fmt.Errorf(`%q must be a number with a unit, such as "100ms", "45s", "2m", "12h" or "7d"`, typed)
	}
	return d, nil
}
