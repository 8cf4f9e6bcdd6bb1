package netproto

import "time"

// Suspended says that the server has written its rooms down and is stopping. The client
// closes its connections and dials on: its seat is there if the server starts again in time.
type Suspended struct{ Within time.Duration }

func (*Suspended) kind() kind      { return kindSuspended }
func (m *Suspended) code(c *coder) { c.millis(&m.Within, 20) }
