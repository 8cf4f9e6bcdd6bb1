package board

import (
	"math"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// An itemLook is a kind of item at each size. In a sprite # is the item's colour.
type itemLook struct {
	mark, meaning string
	small         [3]string
	large         [5]string
}

var itemLooks = [...]itemLook{
	game.Food: {mark: "()", meaning: "food"},
	game.Grow: {
		"+5", "grow",
		[3]string{" # ", "###", " # "},
		[5]string{" ### ", "##o##", "#ooo#", "##o##", " ### "},
	},
	game.Shrink: {
		"/2", "shrink",
		[3]string{"   ", "###", "   "},
		[5]string{" ### ", "#####", "#ooo#", "#####", " ### "},
	},
	game.Ghost: {
		"Gh", "ghost",
		[3]string{"###", "###", "# #"},
		[5]string{" ### ", "#o#o#", "#####", "#####", "# # #"},
	},
}

func (s *scene) itemColour(kind game.ItemKind) rgb {
	return [...]rgb{s.palette.Food, s.palette.Grow, s.palette.Shrink, s.palette.Ghost}[kind]
}

func (s *scene) itemMark(kind game.ItemKind) span {
	if kind == game.Food {
		return s.strong(s.symbol("● ", itemLooks[kind].mark), s.palette.Food)
	}
	return s.badge(itemLooks[kind].mark, s.itemColour(kind))
}

func (s *scene) drawItems() {
	for _, item := range s.state.Items {
		switch at, colour := s.corner(item.At), s.itemColour(item.Kind); {
		case !s.inView(item.At):
		case !s.pixels || s.scale == 2:
			s.stamp(item.At, s.itemMark(item.Kind), true)
		case s.scale == 1:
			if item.Kind != game.Food && s.lively && s.state.Tick/4%2 == 0 {
				colour = colour.Mix(s.palette.Floor, 0.5)
			}
			s.paint(at.X, at.Y, colour, 1)
		case item.Kind == game.Food:
			s.drawFruit(item.At)
		case s.scale == 3:
			s.drawSprite(item.At, itemLooks[item.Kind].small[:], colour)
		default:
			s.drawSprite(item.At, itemLooks[item.Kind].large[:], colour)
		}
	}
}

func (s *scene) drawFruit(p game.Point) {
	at, side := s.corner(p), max(3, s.scale-s.gap())
	cx, cy := float64(at.X)+float64(side-1)/2, float64(at.Y)+float64(side-1)/2
	for i := range side * side {
		x, y := at.X+i%side, at.Y+i/side
		s.paint(x, y, s.palette.Food, float64(side)/2+0.45-math.Hypot(float64(x)-cx, float64(y)-cy))
	}
	s.tint(at.X+side/3, at.Y+(side-1)/3, white, 0.4)
	s.tint(at.X+side/2+1, at.Y-1, s.palette.Good, 0.8)
}

func (s *scene) drawSprite(p game.Point, rows []string, colour rgb) {
	at, inset := s.corner(p), (s.scale-len(rows))>>1
	for y, row := range rows {
		for x, pixel := range row {
			switch pixel {
			case '#':
				s.paint(at.X+inset+x, at.Y+inset+y, colour, 1)
			case 'o':
				s.paint(at.X+inset+x, at.Y+inset+y, s.palette.Floor, 1)
			}
		}
	}
}

func (s *scene) portalColour(pair int) rgb {
	p := s.palette
	return [...]rgb{p.Accent, p.Ghost, p.Grow, p.Shrink}[pair%4]
}

// drawPortals gives the two ends of a pair one colour and one letter.
func (s *scene) drawPortals() {
	for pair, ends := range s.state.Map.Layout().Portals {
		colour, letter := s.portalColour(pair), string(rune('A'+pair))
		for _, p := range ends {
			switch {
			case !s.inView(p) || s.state.Wall(p):
			case !s.pixels || s.scale == 2:
				if s.theme.Depth >= theme.Colours256 {
					s.wash(p, colour, 0.25)
				}
				s.stamp(p, s.strong(s.symbol("◎", "*")+letter, colour), true)
			case s.scale == 1:
				s.wash(p, colour, 0.7)
			default:
				s.drawWhirl(p, colour)
				x, y := s.centre(p)
				s.write(int(x+0.5), int(y)>>1, 1, line{s.strong(letter, colour)})
			}
		}
	}
}

// drawWhirl draws a ring, with a bright part that goes round.
func (s *scene) drawWhirl(p game.Point, colour rgb) {
	cx, cy := s.centre(p)
	turn, radius := 0.0, float64(s.scale)/2+0.2
	if s.lively {
		turn = float64(s.state.Tick) * 0.6
	}
	s.around(p, radius+1, func(x, y int, distance float64) {
		shine := 0.7 + 0.3*math.Cos(math.Atan2(float64(y)-cy, float64(x)-cx)-turn)
		s.tint(x, y, colour, min(1, 1.3-1.5*math.Abs(distance-radius))*shine)
	})
}

// legend explains the items that these rules deal.
func (s *scene) legend() (l line) {
	for _, kind := range []game.ItemKind{game.Grow, game.Shrink, game.Ghost} {
		if s.state.Rules.Pickups && (kind == game.Ghost || !s.state.Rules.Mode.KeepsTail()) {
			mark := s.itemMark(kind)
			if s.pixels && s.scale != 2 {
				mark = s.strong([...]string{game.Grow: "+", game.Shrink: "−", game.Ghost: "∩"}[kind], s.itemColour(kind))
			}
			l = append(l, mark, s.dim(" "+itemLooks[kind].meaning+" "))
		}
	}
	return l
}
