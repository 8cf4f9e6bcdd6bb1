package lobby

// SetPassword changes what those who join from now on must give. An empty one unlocks the room.
func (r *Room) SetPassword(password string) {
	r.options.Password = password
	r.revision++
}
