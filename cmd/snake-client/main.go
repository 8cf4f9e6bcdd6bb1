// Snake-client plays Snakewire in a terminal.
package main

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

const about = `Plays Snakewire: against bots, on a LAN, or on a server.

Examples:

  snake-client                              the menu; Enter plays
  snake-client --daily                      today's challenge
  snake-client host --internet              host for friends anywhere
  snake-client host --cup 5                 host a cup of five matches
  snake-client INVITE                       join a friend
  snake-client example.org                  that server's rooms
  snake-client example.org --room friends   straight into a room
  snake-client --lan                        games on this network
  snake-client example.org --headless --bot hard --ticks 300 --json`

type commands struct {
	cli.VersionFlag
	Room           string        `help:"Go straight into this room, and make it if there is none."`
	Mode           *game.Mode    `help:"The mode of a room that is made, or of --solo: classic, arena, royale or trails." placeholder:"MODE"`
	Boost          bool          `help:"A room that is made, or --solo, has boost: a key for two cells a tick, paid for with length."`
	WaitFor        int           `help:"A room that is made starts no match until so many players have a seat." placeholder:"N"`
	Key            string        `help:"Play with a key of this name, and so a rating of its own. It is made on first use." placeholder:"NAME"`
	Cup            *int          `help:"A room that is made, or --solo, plays a cup of so many matches, with points by place." placeholder:"N"`
	Name           string        `help:"Your name, for this run."`
	Theme          string        `help:"dark, light, colourblind, ascii, or one of your own, for this run."`
	Solo           bool          `help:"Play against bots at once."`
	Stage          *int          `help:"Play this stage of the ladder, from 1." placeholder:"N"`
	Daily          bool          `help:"Play today's challenge, by the UTC date."`
	LAN            bool          `name:"lan" help:"Open the list of games on this network."`
	Watch          bool          `help:"Join as a spectator."`
	BigScreen      bool          `help:"Watch on a projector: large standings, replays, and how to join."`
	Bot            string        `help:"Let a bot steer: easy, normal, hard, or the URL of a Battlesnake."`
	BotTimeout     time.Duration `help:"How long a Battlesnake may think. The default is four fifths of the room's tick." placeholder:"TIME"`
	Password       string        `help:"The room's password." env:"SNAKEWIRE_ROOM_PASSWORD"`
	ServerPassword string        `help:"The server's password." env:"SNAKEWIRE_SERVER_PASSWORD"`
	Record         string        `help:"Record the match to this file." placeholder:"FILE"`
	Headless       bool          `help:"Play with no screen, and print a report."`
	Ticks          uint32        `help:"With --headless, stop after so many confirmed ticks." placeholder:"N"`
	Matches        int           `help:"With --headless, stop after so many matches, and report their results." placeholder:"N"`
	JSON           bool          `name:"json" help:"Print JSON, and nothing else."`

	Play     playCommand     `cmd:"" default:"withargs" help:"Play. This word can be left out."`
	Host     hostCommand     `cmd:"" help:"Host a game, and play in it."`
	Rooms    roomsCommand    `cmd:"" help:"List a server's rooms."`
	Discover discoverCommand `cmd:"" help:"List the games on this network."`
	Stats    statsCommand    `cmd:"" help:"Print your record: medals, bests, streak and recent results."`
	ID       idCommand       `cmd:"" name:"id" help:"Print the id by which servers know you."`
	Replay   replayCommand   `cmd:"" help:"Watch or verify a recorded match."`
}

func main() { cli.Main("snake-client", about, new(commands)) }
