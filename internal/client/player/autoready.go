package player

import "github.com/snakewire/snakewire/lobby"

// An AutoReady gets a player with no screen ready for every match.
type AutoReady struct {
	// Watch is set for a spectator, who never gets ready.
	Watch bool

	asked    bool           // and has not yet seen the answer
	settings lobby.Settings // when it asked; a change undoes getting ready
}

// Next returns the command to give on seeing a view, or nil.
func (r *AutoReady) Next(v View) Command {
	if v.Room == nil || v.Room.Open || v.Room.Phase == lobby.Playing || r.Watch {
		r.asked = false
		return nil
	}
	for _, m := range v.Room.Members {
		if m.ID == v.Room.You && m.Ready {
			r.asked = false
			return nil
		}
	}
	if r.asked && v.Room.Settings == r.settings {
		return nil
	}
	r.asked, r.settings = true, v.Room.Settings
	return &Ready{Ready: true}
}
