package picture

// A Stage is what the board says of a game that has a goal of its own.
type Stage struct {
	// Title takes the place of the mode and the map.
	Title string
	// Tip, if set, is shown above the field.
	Tip string
	// Progress and Next are the row under the field: how far the player is, and what is at stake.
	// Share, from 0 to 1, fills the bar between them.
	Progress, Next string
	Share          float64
	// Medals is how many of the three stars are lit.
	Medals int
	// Ending, if set, takes the place of the notice of who has won.
	Ending string
}
