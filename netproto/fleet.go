package netproto

import "time"

// MaxServers is the most servers that a client is told of at once.
const MaxServers = 8

// A Server is one of a fleet. The server that names it vouches for its key.
type Server struct {
	// Address is HOST:PORT.
	Address string
	// Fingerprint is the SHA-256 of the public key info in its certificate.
	Fingerprint [32]byte
	// Handicap is how long to wait before dialling it. A client dials all the servers in a
	// list and takes the first to answer, so its own pings are weighed against these.
	Handicap time.Duration
}

// Redirect ends the session here, and sends the client to one of the servers named. It may
// also take the place of a [Welcome].
type Redirect struct {
	Servers []Server
	// Moved is set when the client's seat is there, to be taken up with [Restart].
	// Otherwise it starts a new session.
	Moved bool
	// Handled counts the commands that were carried out. The rest are to be given again.
	Handled uint32
}

func (*Redirect) kind() kind { return kindRedirect }
func (m *Redirect) code(c *coder) {
	c.servers(&m.Servers)
	c.require(len(m.Servers) > 0, "the count of servers")
	c.flag(&m.Moved)
	number(c, &m.Handled, 32)
}

// Siblings names other servers to dial if this one is lost. It replaces the last list.
type Siblings struct {
	// Self is how they name this one.
	Self    Server
	Servers []Server
}

func (*Siblings) kind() kind { return kindSiblings }
func (m *Siblings) code(c *coder) {
	c.server(&m.Self)
	c.servers(&m.Servers)
}

func (c *coder) servers(servers *[]Server) { list(c, servers, 4, MaxServers, c.server) }

func (c *coder) server(s *Server) {
	c.line(&s.Address)
	c.array(s.Fingerprint[:])
	c.millis(&s.Handicap, 11)
}
