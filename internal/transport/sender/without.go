package sender

import (
	"fmt"
	"slices"
	"strings"
)

// Without is a set of techniques to switch off, so that snake-lab can measure what
// each one gains. The programs run with none off.
type Without uint16

// The techniques.
const (
	NoUDP Without = 1 << iota
	NoEarlySend
	NoGrace // no catch-up time
	NoRepeats
	NoMirror
	NoDualTCP
	NoMercy
	NoGuess
	NoScanLead
)

var techniqueNames = []string{"udp", "early", "grace", "repeats", "mirror", "dual-tcp", "mercy", "guess", "scan-lead"}

// Has reports whether a technique is off.
func (w Without) Has(technique Without) bool { return w&technique != 0 }

func (w Without) String() string {
	var names []string
	for i, name := range techniqueNames {
		if w.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// UnmarshalText adds the techniques in a list with commas.
func (w *Without) UnmarshalText(text []byte) error {
	for name := range strings.SplitSeq(string(text), ",") {
		i := slices.Index(techniqueNames, strings.TrimSpace(name))
		if i < 0 {
			return fmt.Errorf("unknown technique %q: choose from %s", name, strings.Join(techniqueNames, ", "))
		}
		*w |= 1 << i
	}
	return nil
}
