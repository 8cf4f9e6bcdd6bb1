package host

import (
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/lobby"
)

// SetInvite makes a secret the one that lets in callers from outside the LAN. The one before
// it ends, but those who came by it stay.
func (h *Host) SetInvite(secret invite.Secret) { h.invite = secret }

// checkInvite says why a caller may not enter a game that a player hosts. An invite that has ended
// is refused on the LAN too, so that it does the same wherever it is tried.
func (h *Host) checkInvite(caller Caller, password string) error {
	_, invited := invite.ParseSecret(password)
	switch {
	case !h.options.PlayerHosted:
	case invited && !invite.Opens(h.invite.Password(), password):
		return refuse(lobby.NotInvited, "this invite has ended; ask the host for the new one")
	case !invited && caller.Outside:
		return refuse(lobby.NotInvited, "from outside its own network, this game takes only guests with an invite; ask the host for one")
	}
	return nil
}

// hostsRoom returns the room of whoever has been here longest, which is the host while they are in one.
func (h *Host) hostsRoom() *hostedRoom {
	var first *session
	for _, s := range h.sessions {
		if s.room != nil && (first == nil || s.number < first.number) {
			first = s
		}
	}
	if first == nil {
		return nil
	}
	return first.room
}
