package session

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func FuzzTerms(f *testing.F) {
	for _, seed := range []string{"", "for 2h rude", "forever", "for ever", "2 days", "-1s", "99999d"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		words := strings.Fields(line)
		for _, what := range sanctions {
			lasts, reason, _ := what.readTerms(words)
			assert.True(t, lasts == 0 || time.Second <= lasts && lasts <= maxLength, "it lasts %v", lasts)
			assert.True(t, strings.HasSuffix(strings.Join(words, " "), reason), "the reason %q is not the line's end", reason)
		}
	})
}
