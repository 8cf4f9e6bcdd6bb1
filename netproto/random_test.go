package netproto

import (
	"math/rand/v2"
	"strings"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// A generator makes valid messages: at random, or with the largest of everything.
type generator struct {
	*rand.Rand
	largest bool
	// oldest leaves out the fields that a message can end without.
	oldest bool
}

func newGenerator(seed uint64) generator { return generator{Rand: rand.New(rand.NewPCG(seed, 0))} }

// roll returns a number up to most, and often one of the two ends.
func roll[T integer](d generator, most T) T {
	switch n := d.IntN(8); {
	case d.largest || n == 0:
		return most
	case n == 1:
		return 0
	}
	return T(d.Uint64N(uint64(most) + 1))
}

func some[T any](d generator, most int, one func() T) (items []T) {
	if !d.largest {
		most = min(most, 3)
	}
	for range roll(d, most) {
		items = append(items, one())
	}
	return items
}

func (d generator) flag() bool               { return roll(d, 1) == 1 }
func (d generator) u8() uint8                { return roll[uint8](d, 1<<8-1) }
func (d generator) u16() uint16              { return roll[uint16](d, 1<<16-1) }
func (d generator) u32() uint32              { return roll[uint32](d, 1<<32-1) }
func (d generator) ms(n int64) time.Duration { return time.Duration(roll(d, n)) * time.Millisecond }
func (d generator) tick() game.Tick          { return game.Tick(d.u32()) }
func (d generator) seat() game.Seat          { return roll[game.Seat](d, 31) }
func (d generator) dir() game.Dir            { return game.Up + roll[game.Dir](d, 3) }
func (d generator) level() bots.Level        { return bots.Easy + roll[bots.Level](d, 2) }
func (d generator) member() lobby.MemberID   { return lobby.MemberID(d.u32()) }
func (d generator) match() MatchID           { return MatchID(d.u8()) }
func (d generator) period() time.Duration    { return 20*time.Millisecond + d.ms(480) }
func (d generator) point() game.Point {
	return game.Point{X: roll[int16](d, 127), Y: roll[int16](d, 127)}
}
func (d generator) name() string   { return d.text(64) }
func (d generator) line() string   { return d.text(400) }
func (d generator) secret() string { return string(some(d, 255, d.u8)) }
func (d generator) party() lobby.Party {
	return lobby.Party{Watch: d.flag(), Guests: some(d, 3, d.name)}
}
func (d generator) refusal() lobby.Refusal {
	return lobby.Refusal{Code: lobby.Code(d.u8()), Text: d.line()}
}
func (d generator) midTick() game.Tick            { return 1<<16 + roll[game.Tick](d, 1<<31) }
func (d generator) near(half game.Tick) game.Tick { return roll(d, 2*half-1) - half }

func (d generator) text(bytes int) string {
	if d.largest {
		return strings.Repeat("𐌀", bytes/4) // four bytes to a column
	}
	return strings.Join(some(d, 3, func() string { return []string{"a", "Zoë", "蛇", "o k"}[d.IntN(4)] }), "")
}

func (d generator) sixteen() (b [16]byte) {
	for i := range b {
		b[i] = d.u8()
	}
	return b
}

func (d generator) server() Server {
	return Server{Address: d.line(), Fingerprint: [32]byte{0: d.u8(), 31: d.u8()}, Handicap: d.ms(2047)}
}

func (d generator) peer() Peer { return Peer{Name: d.name(), Server: d.server()} }

func (d generator) player() game.Player {
	return game.Player{Name: d.name(), Colour: roll[uint8](d, 31), Team: roll[uint8](d, 3), Bot: d.flag()}
}

func (d generator) rules() game.Rules {
	return game.Rules{
		Mode: roll(d, game.Trails), Rounds: 1 + roll[uint8](d, 14), Teams: []uint8{0, 2, 3, 4}[roll(d, 3)],
		Wrap: d.flag(), Hunger: d.flag(), Pickups: d.flag(), Food: roll(d, game.NoFood), TimeLimit: roll(d, game.MaxTimeLimit),
		Boost: optional(d, d.flag()),
	}
}

func (d generator) settings() lobby.Settings {
	return lobby.Settings{
		Rules: d.rules(), Map: d.name(), Seats: 2 + roll(d, 30), Period: tick.MinPeriod + d.ms(460),
		Pace: roll(d, tick.Brisk), Fill: roll(d, 32), FillLevel: d.level(), NoMercy: optional(d, d.flag()), Level: optional(d, d.flag()),
		WaitFor: optional(d, roll(d, 32)), Cup: optional(d, roll(d, 20)), FitMap: optional(d, d.flag()),
	}
}

func (d generator) change() tick.PaceChange {
	if !d.flag() {
		return tick.PaceChange{}
	}
	return tick.PaceChange{From: d.midTick(), Period: d.period()}
}

func (d generator) event() game.Event {
	if d.largest {
		return game.Event{Kind: game.PlayerJoins, Seat: d.seat(), Player: d.player()}
	}
	return []game.Event{
		{Kind: game.ItemAppears, At: d.point(), Item: roll(d, game.Ghost)},
		{Kind: game.SnakeSpawns, Seat: d.seat(), At: d.point(), Heading: d.dir(), Tick: d.tick()},
		{Kind: game.PlayerJoins, Seat: d.seat(), Player: d.player()},
		{Kind: game.PlayerLeaves, Seat: d.seat()},
		{Kind: game.StandInSteers, Seat: d.seat()},
		{Kind: game.HandBack, Seat: d.seat(), Tick: d.tick()},
		{Kind: game.RoundBegins, Tick: d.tick()},
	}[d.IntN(7)]
}

func (d generator) move(plain game.Dir) game.Dir {
	if optional(d, d.flag()) {
		return plain.Boosted()
	}
	return plain
}

func (d generator) frame() *Frame {
	f := &Frame{Match: d.match(), Tick: d.midTick(), Hash: d.u8(), Change: d.change(), Busy: d.flag()}
	if d.flag() {
		f.Feedback = tick.Feedback{Tick: f.Tick + d.near(1<<15), Early: d.ms(1<<16-1) - 1<<15*time.Millisecond}
	}
	for seat := range f.Moves {
		f.Moves[seat] = d.move(roll(d, game.Left))
	}
	f.Events = some(d, maxEvents, d.event)
	return f
}

func (d generator) moves() *Moves {
	through := d.midTick()
	return &Moves{Match: d.match(), Moves: tick.Moves{
		Through: through, Seen: through + d.near(1<<15), Unnoticed: optional(d, roll[game.Tick](d, 7)),
		Turns: some(d, tick.MaxTurns, func() tick.Turn {
			return tick.Turn{Seat: d.seat(), Dir: d.move(d.dir()), Tick: through + d.near(128)}
		}),
	}}
}

func (d generator) room() *Room {
	return &Room{Seats: game.SeatSet(d.u32()), You: d.member(), Map: MapID(d.u16()), Info: lobby.Info{
		Name: d.name(), Phase: roll(d, lobby.Results), Settings: d.settings(), Owner: d.member(),
		Open: d.flag(), Locked: d.flag(), Paused: d.flag(), StartsIn: d.ms(1<<16 - 1),
		Members: some(d, lobby.MaxMembers, func() lobby.Member {
			return lobby.Member{ID: d.member(), Name: d.name(), Ready: d.flag(), Away: d.flag()}
		}),
		Occupants: some(d, game.MaxSeats, func() lobby.Occupant {
			return lobby.Occupant{
				Player: d.player(), Seat: d.seat(), Member: d.member(), Level: d.level(), Filler: d.flag(),
				Standing: lobby.Standing{Played: d.u16(), Won: d.u16(), Points: d.u16()},
			}
		}),
		Placings: some(d, game.MaxSeats, func() lobby.Placing {
			return lobby.Placing{
				Player: d.player(), Seat: d.seat(), Place: roll[uint8](d, 32), Won: d.flag(),
				Rounds: d.u8(), Score: d.u32(), Kills: d.u16(), Longest: d.u16(),
			}
		}),
		Cup:    optional(d, d.cup()),
		Idlers: optional(d, some(d, lobby.MaxMembers, func() lobby.Idler { return lobby.Idler{Member: d.member(), Left: d.ms(1<<16 - 1)} })),
	}}
}

func (d generator) cup() lobby.Cup {
	if !d.flag() {
		return lobby.Cup{}
	}
	row := func() lobby.CupRow {
		return lobby.CupRow{
			Player: d.player(), Place: roll[uint8](d, 64), Was: roll[uint8](d, 64), Points: roll[uint16](d, 2000),
			Gain: roll[uint8](d, 100), Played: roll[uint8](d, 20), Won: roll[uint8](d, 20), Started: d.flag(),
		}
	}
	return lobby.Cup{Matches: 1 + roll(d, 19), Played: roll(d, 20), NextMode: roll(d, game.Trails), NextMap: d.name(), Rows: some(d, 64, row)}
}

// board has its spawns in the first row, portals in the next two and walls below.
func (d generator) board() *game.Map {
	l := game.Layout{Name: "m" + d.text(60), Width: 8, Height: 6, Players: 2 + roll(d, 30)}
	if d.largest {
		l.Width, l.Height = game.MaxSide, game.MaxSide
	}
	var spawn, portal int16
	l.Spawns = some(d, game.MaxSpawns, func() game.Point { spawn++; return game.Point{X: spawn} })
	l.Portals = some(d, game.MaxPortals, func() [2]game.Point { portal += 2; return [2]game.Point{{X: portal, Y: 1}, {X: portal, Y: 2}} })
	for cell := 4 * l.Width; cell < l.Width*l.Height; cell++ {
		if d.flag() {
			l.Walls = append(l.Walls, game.Point{X: int16(cell % l.Width), Y: int16(cell / l.Width)})
		}
	}
	board, err := game.NewMap(l)
	if err != nil {
		panic(err)
	}
	return board
}

var widest, _ = game.NewMap(game.Layout{Name: "widest", Width: game.MaxSide, Height: game.MaxSide})

func (d generator) position() game.Position {
	p := game.Position{
		Rules: d.rules(), Map: widest, Tick: d.tick(), Round: d.u8(), RoundStart: d.tick(), RoundEnd: d.tick(),
		Winners: game.SeatSet(d.u32()), Over: d.flag(), Snakes: some(d, game.MaxSeats, d.snake),
	}
	if p.Rules.Mode == game.Royale {
		p.RoundEnd, p.RoundStart = 0, p.Tick // or the rings would cover the items
	}
	for i := range p.Snakes {
		if snake := &p.Snakes[i]; snake.Alive && p.Rules.Boost {
			snake.Boosting, snake.Fuel = d.flag(), roll[uint8](d, game.BoostTicks-1)
		}
	}
	cell := int16(-1)
	p.Items = some(d, game.MaxSide*game.MaxSide, func() game.Item {
		cell++
		return game.Item{At: game.Point{X: cell % game.MaxSide, Y: cell / game.MaxSide}, Kind: roll(d, game.Ghost)}
	})
	return p
}

func (d generator) snake() (s game.Snake) {
	if roll(d, 4) == 0 {
		return s
	}
	s = game.Snake{Player: d.player(), Seated: true, Score: d.u32(), Kills: d.u16(), Wins: d.u8(), Longest: d.u16(), StandInUntil: d.tick()}
	if d.flag() {
		s.Death = game.Death{Tick: d.midTick(), Cause: roll(d, game.HitHead), By: []game.Seat{game.NoSeat, d.seat()}[roll(d, 1)]}
	}
	s.Alive = roll(d, 3) > 0
	if s.Alive {
		s.Heading, s.Start, s.GhostUntil, s.Hunger = d.dir(), d.tick(), d.tick(), roll[uint8](d, game.StarveTicks)
		s.Body = append(some(d, game.MaxLength-1, d.point), d.point())
	}
	return s
}

// messages returns one of every kind.
func (d generator) messages() []Message {
	return []Message{
		&Hello{
			Version: Version, Features: Features(d.u32()), Purpose: roll(d, AddConnection), Token: d.sixteen(),
			Colour: d.u8(), Name: d.name(), Password: d.secret(),
		},
		&List{Follow: d.flag()},
		&Create{Room: d.name(), OrJoin: d.flag(), Password: d.secret(), Party: d.party(), Settings: d.settings()},
		&Join{Room: d.name(), Password: d.secret(), Party: d.party()},
		&Leave{},
		&Configure{Settings: d.settings()},
		&AddBot{Level: d.level()},
		&RemoveBot{Seat: d.seat()},
		&Ready{Ready: d.flag()},
		&Rematch{},
		&Sit{Party: d.party()},
		&SetTeam{Seat: d.seat(), Team: roll[uint8](d, 3)},
		&Kick{Member: d.member()},
		&HandOn{Member: d.member()},
		&Pause{Paused: d.flag()},
		&Stop{},
		&Say{Text: d.line()},
		&AskScores{},

		&Welcome{
			Version: Version, Features: Features(d.u32()), Session: SessionID(d.u32()), Key: d.key(), Token: d.sixteen(),
			Handled: d.u32(), InRoom: d.flag(), ServerName: d.name(), Greeting: d.line(), Defaults: d.settings(),
			Maps: some(d, MaxMaps, d.name),
		},
		&Refused{Refusal: d.refusal()},
		&Bye{Refusal: d.refusal()},
		&Rooms{Rooms: some(d, maxListed, func() lobby.Summary {
			return lobby.Summary{
				Name: d.name(), Mode: roll[game.Mode](d, 15), Map: d.name(), Phase: roll(d, lobby.Results), Open: d.flag(), Locked: d.flag(),
				People: roll(d, 32), Bots: roll(d, 32), Spectators: roll(d, 96), Seats: roll(d, 32),
			}
		})},
		&MapData{ID: MapID(d.u16()), Map: d.board()},
		d.room(),
		&Left{Refusal: d.refusal()},
		&Snapshot{
			Match: d.match(), Map: MapID(d.u16()), More: d.flag(), Data: some(d, snapshotPart, d.u8),
			Timing: tick.Timing{Now: d.ms(1<<40 - 1), Next: d.tick(), Due: d.ms(1<<40 - 1), Period: d.period(), Change: d.change()},
		},
		d.frame(),
		&Chat{Line: lobby.Line{Number: d.u32(), Member: d.member(), Name: d.name(), Text: d.line()}},
		&Notice{Text: d.line()},
		&Scores{Rows: some(d, MaxScores, func() Score {
			return Score{
				Rank: d.u32(), Name: d.name(), Tag: [4]byte{d.u8(), d.u8(), d.u8(), d.u8()}, You: d.flag(),
				Rating: d.u16(), Played: d.u32(), Wins: d.u32(), Longest: d.u16(),
			}
		})},
		&Redirect{Servers: append(some(d, MaxServers-1, d.server), d.server()), Moved: d.flag(), Handled: d.u32()},
		&Siblings{Self: d.server(), Servers: some(d, MaxServers, d.server)},
		&Suspended{Within: d.ms(1<<20 - 1)},

		&Heirs{Party: d.sixteen(), Generation: d.u32(), Host: d.peer(), Heirs: some(d, MaxHeirs, d.peer), Place: roll[uint8](d, MaxHeirs), Leaving: d.flag()},
		&Will{More: d.flag(), Data: some(d, WillPart, d.u8)},
		&HostStatus{Role: roll(d, Searching), Generation: d.u32(), HasGuests: d.flag(), Host: d.peer()},
		&Standby{Port: d.u16(), Fingerprint: d.server().Fingerprint},
		&AskHost{Party: d.sixteen(), Own: Standby{Port: d.u16(), Fingerprint: d.server().Fingerprint}},

		&KeepAlive{},
		&Tunnel{Datagram: some(d, MaxDatagram, d.u8)},

		d.moves(),
		&Ping{},
		&Challenge{Nonce: d.u32()},
		&Echo{Nonce: d.u32()},
		&Quality{Loss: d.u16() % (1 << 15)},
		&Links{Links: some(d, game.MaxSeats, func() SeatLink {
			return SeatLink{Seat: d.seat(), Health: roll(d, Lost), RTT: d.ms(2047), Hold: optional(d, d.ms(255))}
		})},
		&Late{Match: d.match(), LateTurn: tick.LateTurn{Seat: d.seat(), Tick: d.tick(), By: d.ms(1<<16 - 1)}},
		&AskSnapshot{Desync: d.flag()},
		&Emote{Seat: d.seat(), Emote: roll[uint8](d, Emotes-1)},
		&Goodbye{},

		&Moderate{Sanction: roll(d, BanPlayer), Member: d.member(), For: d.ms(1<<40 - 1), Reason: d.line()},
		&Permissions{Moderator: d.flag(), NoChat: d.flag()},

		&Control{Action: roll(d, EndCup)},
		&Window{lobby.Window{Width: roll(d, 255), Height: roll(d, 255)}},
		&Active{},
		&Rating{Before: roll(d, 1<<16-1), After: roll(d, 1<<16-1)},
	}
}

func (d generator) key() (k Key) {
	for i := range k {
		k[i] = byte(d.IntN(256))
	}
	return k
}

// optional is the value of a field that a message can end without.
func optional[T any](d generator, value T) (zero T) {
	if d.oldest {
		return zero
	}
	return value
}
