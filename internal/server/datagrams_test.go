package server

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnlyARunOfFullBatchesOfMovesIsABacklog(t *testing.T) {
	for name, c := range map[string]struct {
		batch, read, taken int
		rests, behind      bool
	}{
		"a crowd":            {128, 60, 60, true, false},
		"too large a crowd":  {128, 128, 120, false, true},
		"a flood of junk":    {128, 128, 10, false, false},
		"one read at a time": {1, 1, 1, false, false},
	} {
		now := time.Now()
		in := intake{batch: c.batch, caughtUp: now}
		assert.False(t, in.behind(now.Add(behindAfter), c.read, c.taken), name)
		assert.Equal(t, c.behind, in.behind(now.Add(2*behindAfter), c.read, c.taken), name)
		assert.Equal(t, c.rests, in.drained(c.read), name)
	}
}
