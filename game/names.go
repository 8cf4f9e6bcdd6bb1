package game

import (
	"fmt"
	"slices"
	"strings"
)

func nameOf[T ~uint8](names []string, v T) string {
	if int(v) < len(names) {
		return names[v]
	}
	return fmt.Sprintf("unknown (%d)", uint8(v))
}

func parseName[T ~uint8](what string, names []string, text []byte, v *T) error {
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(string(text))))
	if i < 0 {
		return fmt.Errorf("unknown %s %q: choose one of %s", what, text, strings.Join(names, ", "))
	}
	*v = T(i)
	return nil
}
