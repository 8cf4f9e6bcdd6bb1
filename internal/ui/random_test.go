package ui_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// Keys, clicks and the server's news can come in any order, on any screen.
func TestNoOrderOfEventsBreaksTheScreens(t *testing.T) {
	keys := strings.Fields("Enter Enter Enter Down Down Down Up Left Right Esc Tab End Delete Backspace ? c x p r b m 1 語")
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			story(t, func(r *rig) {
				random := rand.New(rand.NewPCG(seed, 0))
				r.options.Host = r.host
				r.enter()
				for i := 0; i < 150 && len(r.ended) == 0; i++ {
					n := random.IntN(20)
					switch {
					case n < 12:
						r.press(keys[random.IntN(len(keys))])
					case n < 14:
						r.send(tcell.NewEventMouse(random.IntN(60), random.IntN(24), tcell.Button1*tcell.ButtonMask(random.IntN(2)), 0))
					case n < 15:
						r.resize(30+random.IntN(60), 10+random.IntN(20))
					case n < 16:
						r.wait(time.Second)
					default:
						r.randomServerEvent(random)
					}
				}
				if len(r.ended) > 0 {
					require.NoError(t, <-r.ended)
				}
			})
		})
	}
}

// randomServerEvent makes one random change to the view.
func (r *rig) randomServerEvent(random *rand.Rand) {
	view, n := r.server.View(), random.IntN(10)
	switch {
	case view.Room == nil:
		r.view(func(v *player.View) { v.Room, v.Rooms = newRoom(), someRooms })
	case n == 0:
		r.view(func(v *player.View) { v.Room, v.Match = nil, nil })
	case n == 1:
		r.notify(lobby.Code(random.IntN(int(lobby.RoomFailed))), "no")
	case n == 2:
		r.room(func(room *player.Room) { room.Seats = []game.Seat{0, 1}[:random.IntN(3)] })
	case n == 3:
		r.room(func(room *player.Room) { room.Owner, room.Members = lobby.MemberID(random.IntN(3)), room.Members[:1] })
	case view.Match == nil:
		r.beginMatch()
	case n < 6:
		r.endMatch(3)
	default:
		r.die()
	}
}
