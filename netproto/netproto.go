// Package netproto is Snakewire's wire format: messages packed to the bit, their framing
// on TCP, and datagrams with their acks and delivery policies. docs/protocol.md is its
// specification.
//
// Each message has one method, code, that both writes and reads it, so the two cannot
// disagree. Reading cleans every name and line, so that no peer can write to a terminal.
package netproto

const (
	// Version is the protocol that this package speaks.
	Version = 1
	// Port is the default for both TCP and UDP.
	Port = 7777
	// MaxMessage is what the 16-bit length before each message can say.
	MaxMessage = 1<<16 - 1
	// MaxCommand limits a message from a client. The longest is a tunnelled datagram.
	MaxCommand = 4096
	// MaxDatagram fits the smallest IPv6 link with room for a VPN's headers.
	MaxDatagram = 1200
	// MaxSnapshot is above the largest position that the rules allow.
	MaxSnapshot = 1 << 20
)
