package accept

import (
	"net"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// A scripted listener returns each of its errors in turn.
type scripted struct {
	net.Listener
	errs []error
}

func (s *scripted) Accept() (net.Conn, error) {
	err := s.errs[0]
	s.errs = s.errs[1:]
	return nil, err
}

func TestTheLoopPausesAfterAFailureAndEndsWhenClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log []string
		began := time.Now()
		Loop(&scripted{errs: []error{nil, syscall.EMFILE, nil, net.ErrClosed}},
			func(net.Conn) { log = append(log, "served") }, func(error) { log = append(log, "failed") })
		assert.Equal(t, []string{"served", "failed", "served"}, log)
		assert.Equal(t, retryAfter, time.Since(began))
	})
}
