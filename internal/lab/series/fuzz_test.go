package series

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/format/text"
)

func FuzzParseEntrant(f *testing.F) {
	for _, seed := range []string{"hard", " big = Normal:never", "v2=http://localhost:1/?k=a", "http://", "="} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arg string) {
		if e, err := ParseEntrant(arg, EntrantOptions{}); err == nil {
			assert.NotEmpty(t, e.Name)
			assert.NotEmpty(t, text.Name(e.snakeName))
		}
	})
}
