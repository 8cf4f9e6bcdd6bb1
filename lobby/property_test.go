package lobby

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

func TestRandomCommandsKeepARoomSound(t *testing.T) {
	visited := map[Phase]bool{}
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, o := rand.New(rand.NewPCG(seed, 0)), den()
			o.Settings = randomSettings(random)
			if seed%3 == 0 {
				o.Open, o.Rotation = true, []Settings{randomSettings(random), randomSettings(random)}
			}
			s, crowd := tell(t, o), 2+random.IntN(20)
			for step := range 300 {
				// On one far instant, so that a countdown's passing is no change.
				before, revision := s.Info(farOff), s.Revision()
				err := s.randomCommand(random, crowd)
				same := reflect.DeepEqual(before, s.Info(farOff))
				require.True(t, same || err == nil, "step %d changed the room, though %v", step, err)
				require.True(t, same || s.Revision() != revision, "step %d changed the room in secret", step)
				s.advance()
				require.NoError(t, s.sound(), "step %d", step)
				visited[s.Phase()] = true
				if step%10 == 0 {
					s.saveAndRestore()
				}
			}
		})
	}
	require.Len(t, visited, 4)
}

// saveAndRestore goes on with a restored copy of the room, which must look the same.
func (s *story) saveAndRestore() {
	saved := s.Save(s.now)
	restored, err := Restore(s.now, saved, s.options.Maps)
	require.NoError(s.t, err)
	saved.Idlers = nil // their time starts afresh
	require.Equal(s.t, fmt.Sprint(saved), fmt.Sprint(restored.Save(s.now)))
	require.Equal(s.t, s.seatsQueued(0), restored.seatsQueued(0))
	s.Room = restored
	s.advance()
}

var farOff = time.Unix(1<<32, 0)

func randomSettings(random *rand.Rand) Settings {
	s := DefaultSettings(game.Mode(random.IntN(4)))
	s.Seats, s.Fill = 2+random.IntN(31), random.IntN(2)*random.IntN(33)
	s.Rules.Teams, s.Map = []uint8{0, 0, 2, 4}[random.IntN(4)], []string{"open", "open", "duel"}[random.IntN(3)]
	s.Cup, s.FitMap = random.IntN(2)*random.IntN(4), random.IntN(2) == 0
	return s
}

func (s *story) randomCommand(random *rand.Rand, crowd int) error {
	name := func() string {
		return []string{"ada", "ADA", "ada 2", "Adder", "", strings.Repeat("蛇", 30)}[random.IntN(6)]
	}
	id, other := MemberID(random.IntN(crowd+1)), MemberID(random.IntN(crowd+1))
	seat, often := game.Seat(random.IntN(8)), random.IntN(5) > 0
	party := Party{Watch: !often}
	for range random.IntN(2) * random.IntN(5) {
		party.Guests = append(party.Guests, name())
	}
	if random.IntN(3) == 0 {
		id = s.owner
	}
	switch random.IntN(29) {
	case 0, 1, 2:
		return s.Join(s.now, Visitor{ID: other, Name: name(), Colour: uint8(random.IntN(40)), Identity: fmt.Sprint(other), Party: party})
	case 3:
		s.Leave(id)
	case 4:
		s.SetAway(s.now, id, !often)
	case 5:
		return s.Kick(s.now, id, other)
	case 6:
		return s.HandOn(s.now, id, other)
	case 7:
		return s.Configure(s.now, id, randomSettings(random))
	case 8:
		return s.Sit(s.now, id, party)
	case 9:
		return s.SetTeam(s.now, id, seat, uint8(random.IntN(5)))
	case 10:
		return s.AddBot(s.now, id, bots.Level(random.IntN(5)))
	case 11:
		return s.RemoveBot(s.now, id, seat)
	case 12:
		return s.Rematch(s.now, id)
	case 13:
		return s.SetPaused(s.now, id, often)
	case 14:
		return s.Stop(s.now, id, s.outcome())
	case 15:
		s.finish(name())
	case 16:
		s.BetweenRounds()
	case 17, 18:
		s.wait(time.Duration(random.IntN(40_000)) * time.Millisecond)
	case 19:
		return s.StartNow(s.now, id)
	case 20:
		return s.PauseAll(s.now, id, often)
	case 21:
		return s.Restart(s.now, id)
	case 22:
		return s.End(s.now, id, s.outcome())
	case 23:
		return s.ShuffleTeams(s.now, id, random)
	case 24:
		return s.EndCup(s.now, id)
	case 25:
		s.SetWindow(id, Window{Width: random.IntN(256), Height: random.IntN(256)})
	default:
		return s.SetReady(s.now, id, often)
	}
	return nil
}

// sound names the first invariant that is broken.
func (s *story) sound() error {
	info, taken, twice := s.info(), map[string]bool{}, ""
	take := func(what string, which any) {
		key := strings.ToLower(fmt.Sprint(what, which))
		if taken[key] {
			twice = key
		}
		taken[key] = true
	}
	members, present := map[MemberID]Member{}, false
	for _, m := range info.Members {
		members[m.ID], present = m, present || !m.Away
		if s.Seats(m.ID) == 0 {
			take("name ", m.Name)
		}
	}
	held := map[MemberID]int{}
	for _, o := range info.Occupants {
		take("seat ", o.Seat)
		take("colour ", o.Colour)
		take("name ", o.Name)
		m, isMember := members[o.Member]
		held[o.Member]++
		switch {
		case o.Seat >= game.MaxSeats || o.Colour >= game.Colours || o.Team >= max(1, info.Settings.Rules.Teams) || o.Name == "":
			return fmt.Errorf("%+v is out of range", o)
		case o.Bot == isMember:
			return fmt.Errorf("%+v must be a bot or a member's", o)
		case isMember && (held[m.ID] > MaxParty || held[m.ID] == 1 && o.Name != m.Name):
			return fmt.Errorf("%+v does not fit its party", o)
		}
	}
	owner, owned := members[info.Owner]
	seats := s.capacity()
	switch {
	case twice != "":
		return fmt.Errorf("%s is taken twice", twice)
	case len(info.Occupants) > seats || len(members) > 0 && len(info.Occupants) < min(seats, info.Settings.Fill):
		return fmt.Errorf("%d snakes are in %d seats, filled to %d", len(info.Occupants), seats, info.Settings.Fill)
	case len(info.Occupants) > s.Map().Capacity() || s.Map().Name() != info.Settings.Map:
		return fmt.Errorf("%d snakes are on the map %s, which the settings call %s", len(info.Occupants), s.Map().Name(), info.Settings.Map)
	case (info.Cup.Matches > 0) != (info.Settings.Cup > 0) || info.Cup.Played > info.Cup.Matches:
		return fmt.Errorf("a cup of %d has the table %+v", info.Settings.Cup, info.Cup)
	case owned != (present && !info.Open) || owner.Away:
		return fmt.Errorf("the owner is %d, of %+v", info.Owner, info.Members)
	case info.Phase != Playing && s.seatsQueued(0) > 0:
		return fmt.Errorf("%d seats are still promised after the match", s.seatsQueued(0))
	case info.Paused && (info.Phase < Playing || (info.Phase == Results || len(members) != 1) && s.pauseEnds.IsZero()):
		return fmt.Errorf("it is paused while %s, with %d members", info.Phase, len(members))
	}
	return nil
}
