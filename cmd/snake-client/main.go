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
	Name   string `help:"Your name, for this run."`
	Theme  string `help:"dark, light, colourblind, ascii, or one of your own, for this run."`
	Record string `help:"Record the match to this file." placeholder:"FILE"`
	JSON   bool   `name:"json" help:"Print JSON, and nothing else."`

	Solo  bool `group:"Alone" help:"Play against bots at once."`
	Stage *int `group:"Alone" help:"Play this stage of the ladder, from 1." placeholder:"N"`
	Daily bool `group:"Alone" help:"Play today's challenge, by the UTC date."`

	Room           string `group:"With others" help:"Go straight into this room, and make it if there is none."`
	LAN            bool   `group:"With others" name:"lan" help:"Open the list of games on this network."`
	Watch          bool   `group:"With others" help:"Join as a spectator."`
	BigScreen      bool   `group:"With others" help:"Watch on a projector: large standings, replays, and how to join."`
	Password       string `group:"With others" help:"The room's password." env:"SNAKEWIRE_ROOM_PASSWORD"`
	ServerPassword string `group:"With others" help:"The server's password." env:"SNAKEWIRE_SERVER_PASSWORD"`
	Key            string `group:"With others" help:"Play with a key of this name, and so a rating of its own. It is made on first use." placeholder:"NAME"`

	Mode    *game.Mode `group:"A game that you set up" help:"The mode of a room that is made, or of --solo: classic, arena, royale or trails." placeholder:"MODE"`
	Cup     *int       `group:"A game that you set up" help:"A room that is made, or --solo, plays a cup of so many matches, with points by place." placeholder:"N"`
	Boost   bool       `group:"A game that you set up" help:"A room that is made, or --solo, has boost: a key for two cells a tick, paid for with length."`
	WaitFor int        `group:"A game that you set up" help:"A room that is made starts no match until so many players have a seat." placeholder:"N"`

	Bot        string        `group:"Bots and scripts" help:"Let a bot steer: easy, normal, hard, or the URL of a Battlesnake."`
	BotTimeout time.Duration `group:"Bots and scripts" help:"How long a Battlesnake may think. The default is four fifths of the room's tick." placeholder:"TIME"`
	Headless   bool          `group:"Bots and scripts" help:"Play with no screen, and print a report."`
	Ticks      uint32        `group:"Bots and scripts" help:"With --headless, stop after so many confirmed ticks." placeholder:"N"`
	Matches    int           `group:"Bots and scripts" help:"With --headless, stop after so many matches, and report their results." placeholder:"N"`

	Play     playCommand     `cmd:"" default:"withargs" help:"Play. This word can be left out."`
	Host     hostCommand     `cmd:"" help:"Host a game, and play in it."`
	Rooms    roomsCommand    `cmd:"" help:"List a server's rooms."`
	Discover discoverCommand `cmd:"" help:"List the games on this network."`
	Stats    statsCommand    `cmd:"" help:"Print your record: medals, bests, streak and recent results."`
	ID       idCommand       `cmd:"" name:"id" help:"Print the id by which servers know you."`
	Replay   replayCommand   `cmd:"" help:"Watch or verify a recorded match."`
}

func main() { cli.Main("snake-client", about, new(commands)) }
