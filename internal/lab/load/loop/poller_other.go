//go:build !linux

package loop

import (
	"errors"
	"net"
)

// A poller needs epoll, so here there is never one.
type poller struct{}

func newPoller() (*poller, error) { return nil, nil }

func (*Loop) adopt(net.Conn) (UDPConn, error) { return nil, errors.ErrUnsupported }
func (*poller) serve()                        {}
func (*poller) send()                         {}
func (*poller) close()                        {}
