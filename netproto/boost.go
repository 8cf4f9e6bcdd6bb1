package netproto

import "github.com/snakewire/snakewire/game"

// Boost came after version 1, so all of it goes at the ends of messages, and takes no room unless it is used.

// boosts codes which of a message's n moves boost. Their directions have been coded before.
func (c *coder) boosts(n int, move func(int) *game.Dir) {
	some := false
	for i := range n {
		some = some || move(i).Boosts()
	}
	c.lastFlag(&some)
	for i := 0; some && i < n; i++ {
		if d := move(i); *d != game.Straight && c.present(d.Boosts()) && c.reading {
			*d = d.Boosted()
		}
	}
}

// move codes the direction of a move, which may boost.
func (c *coder) move(d *game.Dir) {
	plain := d.Plain()
	c.dir(&plain)
	if c.reading {
		*d = plain
	}
}

// boostState ends a position.
func (c *coder) boostState(p *game.Position) {
	c.lastFlag(&p.Rules.Boost)
	for i := 0; p.Rules.Boost && i < len(p.Snakes); i++ {
		if snake := &p.Snakes[i]; snake.Alive {
			c.flag(&snake.Boosting)
			number(c, &snake.Fuel, 3)
		}
	}
}
