package netproto

const (
	// MaxHeirs is the most heirs that a host names.
	MaxHeirs = 2
	// WillPart is the most of a will that one message holds, and MaxWill the most in all.
	WillPart, MaxWill = 60_000, 1 << 19
)

// A PartyID names a game that is hosted from a client, whoever hosts it.
type PartyID [16]byte

// A Peer is a player whose client runs a server. An address with a port alone is on the
// sender's machine.
type Peer struct {
	Name string
	Server
}

func (c *coder) peer(p *Peer) {
	c.name(&p.Name)
	c.server(&p.Server)
}

// Heirs says who takes the party over when its host is gone. It replaces the last list.
type Heirs struct {
	Party PartyID
	// Generation is greater for each later host.
	Generation uint32
	Host       Peer
	Heirs      []Peer
	// Place is the receiver's in the line of heirs, from 1, or 0. A client that has one and no
	// server yet starts one, and sends [Standby].
	Place uint8
	// Leaving ends the session: the host is going now.
	Leaving bool
}

func (*Heirs) kind() kind { return kindHeirs }
func (m *Heirs) code(c *coder) {
	c.array(m.Party[:])
	number(c, &m.Generation, 32)
	c.peer(&m.Host)
	list(c, &m.Heirs, 4, MaxHeirs, c.peer)
	number(c, &m.Place, 4)
	c.flag(&m.Leaving)
}

// Will is a part of the host's rooms, written down for one heir. It replaces the last will.
type Will struct {
	More bool
	Data []byte
}

func (*Will) kind() kind { return kindWill }
func (m *Will) code(c *coder) {
	c.flag(&m.More)
	c.bytes(&m.Data, 16, WillPart)
}

// Standby tells the host where a client's own server listens. Port 0 says that it cannot run one.
type Standby struct {
	Port        uint16
	Fingerprint [32]byte
}

func (*Standby) kind() kind { return kindStandby }
func (m *Standby) code(c *coder) {
	number(c, &m.Port, 16)
	c.array(m.Fingerprint[:])
}

// AskHost takes the place of [Hello], and asks a party's server who the host is.
type AskHost struct {
	Party PartyID
	// Own is the asker's server, if it hosts the party itself.
	Own Standby
}

func (*AskHost) kind() kind { return kindAskHost }
func (m *AskHost) code(c *coder) {
	c.array(m.Party[:])
	m.Own.code(c)
}

// A Role is what a client that runs a server is to its party.
type Role uint8

const (
	// Outsider is not in that party.
	Outsider Role = iota
	// Hosting serves the party.
	Hosting
	// Following is a guest that hears its host.
	Following
	// Searching is a guest that has lost its host.
	Searching
)

// HostStatus answers [AskHost], and ends the connection.
type HostStatus struct {
	Role Role
	// Generation and HasGuests are set with Hosting.
	Generation uint32
	HasGuests  bool
	// Host is set with Following.
	Host Peer
}

func (*HostStatus) kind() kind { return kindHostStatus }
func (m *HostStatus) code(c *coder) {
	enum(c, &m.Role, 4, "the role")
	number(c, &m.Generation, 32)
	c.flag(&m.HasGuests)
	c.peer(&m.Host)
}
