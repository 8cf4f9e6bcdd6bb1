package picture

// Big is what a big screen, such as a projector, shows around the field.
type Big struct {
	WaysIn []WayIn
	// Replay is set while the picture is not the live match.
	Replay bool
}

// A WayIn is a line that tells the audience how to join.
type WayIn struct{ Label, Command string }
