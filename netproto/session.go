package netproto

import "github.com/snakewire/snakewire/lobby"

// MaxMaps is the most maps that a server can offer.
const MaxMaps = 255

// Features are optional parts of the protocol. A side uses one only if both name it.
type Features uint32

const (
	// Mirroring lets the server send frames in datagrams too.
	Mirroring Features = 1 << iota
	// Redirecting lets the server send a client to another one.
	Redirecting
	// Redirected says that another server chose this one for the client's quick play,
	// which is then not to be weighed again.
	Redirected
	// FairLag says that a client knows the settings NoMercy and Level and draws a tick.Forecast,
	// and that a server follows those settings.
	FairLag
	// Inheriting says that a client can take a party over from its host, and follow it to an heir.
	Inheriting
	// WaitingFor says that a client knows the setting WaitFor, and that a server follows it.
	WaitingFor
	// Moderating says that a server takes [Moderate] and sends [Permissions].
	Moderating
	// Boosting says that a side has the rule game.Rules.Boost.
	Boosting
	// Cups says that a client knows the settings Cup and FitMap, and that a server follows them,
	// takes [Control], [Window] and [Active], and sends [Rating].
	Cups
)

// A Token resumes a session from any address. It is secret.
type Token [16]byte

// A Purpose says what a new connection is for.
type Purpose uint8

const (
	// NewSession ignores the token.
	NewSession Purpose = iota
	// Resume replaces the session's connections. Datagrams go on as they were.
	Resume
	// Restart is Resume for a client that remembers only its token. Datagrams start
	// again under a new key, and a token that has lapsed gets a new session.
	Restart
	// AddConnection makes this a second connection, for tunnelled datagrams only.
	AddConnection
)

// Hello is the first message on every connection.
type Hello struct {
	Version  uint16
	Features Features
	Purpose  Purpose
	Token    Token
	// Colour is the one preferred. One of game.Colours or more leaves it to the server.
	Colour uint8
	Name   string
	// Password is the server's, if it has one.
	Password string
}

func (*Hello) kind() kind { return kindHello }
func (m *Hello) code(c *coder) {
	// Whatever another version's hello holds, its sender can be told about the version.
	number(c, &m.Version, 16)
	if c.reading && m.Version != Version {
		defer func() {
			if c.err != nil {
				*m, c.err = Hello{Version: m.Version}, nil
			}
		}()
	}
	number(c, &m.Features, 32)
	number(c, &m.Purpose, 8)
	c.require(m.Purpose <= AddConnection, "the purpose")
	c.array(m.Token[:])
	number(c, &m.Colour, 8)
	c.name(&m.Name)
	c.secret(&m.Password)
}

// Welcome answers Hello. After a resume, the room and a snapshot follow as on joining.
type Welcome struct {
	Version  uint16
	Features Features
	Session  SessionID
	Key      Key
	Token    Token
	// Handled counts the session's commands so far, so that a client can send again the
	// ones that an old connection lost.
	Handled uint32
	// InRoom is set when the session resumed is in a room.
	InRoom     bool
	ServerName string
	// Greeting is the host's message of the day.
	Greeting string
	// Defaults are the settings that the server suggests for a new room.
	Defaults lobby.Settings
	Maps     []string
}

func (*Welcome) kind() kind { return kindWelcome }
func (m *Welcome) code(c *coder) {
	number(c, &m.Version, 16)
	number(c, &m.Features, 32)
	number(c, &m.Session, 32)
	c.array(m.Key[:])
	c.array(m.Token[:])
	number(c, &m.Handled, 32)
	c.flag(&m.InRoom)
	c.name(&m.ServerName)
	c.line(&m.Greeting)
	c.checkedSettings(&m.Defaults)
	list(c, &m.Maps, 8, MaxMaps, c.name)
	c.lagSettings(&m.Defaults)
}

// Refused answers a command that changed nothing.
type Refused struct{ lobby.Refusal }

func (*Refused) kind() kind      { return kindRefused }
func (m *Refused) code(c *coder) { c.refusal(&m.Refusal) }

// Bye says why the server is closing a connection. Nothing follows it.
type Bye struct{ lobby.Refusal }

func (*Bye) kind() kind      { return kindBye }
func (m *Bye) code(c *coder) { c.refusal(&m.Refusal) }

func (c *coder) refusal(r *lobby.Refusal) {
	number(c, &r.Code, 8)
	c.line(&r.Text)
}

// Notice is something that the server or its host wants a player to read.
type Notice struct{ Text string }

func (*Notice) kind() kind      { return kindNotice }
func (m *Notice) code(c *coder) { c.line(&m.Text) }

// KeepAlive is sent when a side has sent nothing on a connection for a second.
type KeepAlive struct{}

func (*KeepAlive) kind() kind  { return kindKeepAlive }
func (*KeepAlive) code(*coder) {}

// Tunnel carries a whole datagram inside TCP.
type Tunnel struct{ Datagram []byte }

func (*Tunnel) kind() kind      { return kindTunnel }
func (m *Tunnel) code(c *coder) { c.bytes(&m.Datagram, 16, MaxDatagram) }
