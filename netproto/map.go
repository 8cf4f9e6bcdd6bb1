package netproto

import (
	"errors"

	"github.com/snakewire/snakewire/game"
)

// KeptMaps is how many of the latest maps a client must keep.
const KeptMaps = 32

// A MapID names a map that the server has sent in this session.
type MapID uint16

// MapData goes before the first message that names its map.
type MapData struct {
	ID  MapID
	Map *game.Map
}

func (*MapData) kind() kind { return kindMapData }
func (m *MapData) code(c *coder) {
	var l game.Layout
	if m.Map != nil {
		l = m.Map.Layout()
	} else if !c.reading {
		c.fail(errors.New("it has no map"))
	}
	number(c, &m.ID, 16)
	c.name(&l.Name)
	number(c, &l.Width, 8)
	number(c, &l.Height, 8)
	number(c, &l.Players, 6)
	list(c, &l.Spawns, 7, game.MaxSpawns, c.point)
	list(c, &l.Portals, 5, game.MaxPortals, func(pair *[2]game.Point) {
		c.point(&pair[0])
		c.point(&pair[1])
	})
	for i := 0; i < l.Width*l.Height && c.err == nil; i++ {
		p := game.Point{X: int16(i % l.Width), Y: int16(i / l.Width)}
		if c.present(!c.reading && m.Map.Wall(p)) && c.reading {
			l.Walls = append(l.Walls, p)
		}
	}
	if c.reading && c.err == nil {
		m.Map, c.err = game.NewMap(l)
	}
}
