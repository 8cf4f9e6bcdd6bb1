package netproto

import (
	"encoding/hex"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

func readText(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func page(t *testing.T) string { return readText(t, "../docs/protocol.md") }

func unhex(t testing.TB, s string) []byte {
	data, err := hex.DecodeString(strings.Join(strings.Fields(s), ""))
	require.NoError(t, err)
	return data
}

func nameOf(m Message) string { return reflect.TypeOf(m).Elem().Name() }

// tinyPosition is the worked example of docs/rules.md.
func tinyPosition(t testing.TB) game.Position {
	board, err := game.NewMap(game.Layout{Name: "tiny", Width: 7, Height: 2})
	require.NoError(t, err)
	return game.Position{
		Rules: game.DefaultRules(game.Classic), Map: board, Round: 1, RoundStart: 1,
		Snakes: []game.Snake{
			{Player: game.Player{Name: "A"}, Seated: true, Alive: true, Heading: game.Right, Body: []game.Point{{X: 2}, {X: 1}, {}}},
			{Player: game.Player{Name: "B", Colour: 1}, Seated: true, Alive: true, Heading: game.Left, Body: []game.Point{{X: 4}, {X: 5}}},
		},
		Items: []game.Item{{At: game.Point{X: 3}}, {At: game.Point{X: 5, Y: 1}}},
	}
}

func exampleDatagram(t *testing.T) []byte {
	var key Key
	for i := range key {
		key[i] = byte(i)
	}
	now := time.Unix(0, 0)
	client, server := NewLink(now, ClientSide, 0x01020304, key), NewLink(now, ServerSide, 0x01020304, key)
	for seq := 1; seq <= 4; seq++ {
		client.Pack(now, 0)
		if datagram := server.Pack(now, 0); seq%2 == 1 {
			_, err := client.Receive(now, datagram)
			require.NoError(t, err)
		}
	}
	client.Queue(Quickest, &Moves{Match: 1, Moves: tick.Moves{Through: 300, Seen: 298, Turns: []tick.Turn{{Seat: 2, Tick: 300, Dir: game.Left}}}})
	return client.Pack(now.Add(2*time.Millisecond), 0)
}

func TestThePagesExamplesAreWhatTheCodeSends(t *testing.T) {
	position, settings := tinyPosition(t), lobby.DefaultSettings(game.Classic)
	settings.Fill = 2
	after, err := DecodePosition(EncodePosition(position), position.Map)
	require.NoError(t, err)
	after.Step(&game.Frame{})

	want := map[string][]byte{"Datagram": exampleDatagram(t)}
	for name, m := range map[string]Message{
		"Hello":   &Hello{Version: Version, Colour: 255, Name: "ada"},
		"Join":    &Join{Room: "den"},
		"Ready":   &Ready{Ready: true},
		"Create":  &Create{Room: "den", Settings: settings},
		"MapData": &MapData{ID: 1, Map: position.Map},
		"Snapshot": &Snapshot{
			Match: 1, Map: 1, Data: EncodePosition(position),
			Timing: tick.Timing{Next: 1, Due: 100 * time.Millisecond, Period: 100 * time.Millisecond},
		},
		"Frame": &Frame{Match: 1, Tick: 1, Hash: after.Hash().Byte()},
		"BusyFrame": &Frame{
			Match: 1, Tick: 300, Hash: 0x5a, Feedback: tick.Feedback{Tick: 299, Early: -7 * time.Millisecond},
			Frame: game.Frame{Moves: game.Moves{2: game.Left}, Events: []game.Event{{At: game.Point{X: 10, Y: 4}}}},
		},
	} {
		want[name] = Append(nil, m)
	}
	shown := map[string][]byte{}
	for _, block := range regexp.MustCompile("```hex (\\w+)\n([^`]*)```").FindAllStringSubmatch(page(t), -1) {
		shown[block[1]] = unhex(t, block[2])
	}
	assert.Equal(t, want, shown)
}

func assertRow(t *testing.T, page string, number int, name string) {
	t.Helper()
	row := fmt.Sprintf("\n| %d | `%s` |", number, name)
	assert.Equal(t, 1, strings.Count(page, row), "rows that start %q", row)
}

func TestThePageHasEveryKind(t *testing.T) {
	text := page(t)
	for number, construct := range constructors {
		if construct != nil {
			assertRow(t, text, number, nameOf(construct()))
		}
	}
}

func TestThePageHasEveryRefusalCode(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "../lobby/refusal.go", nil, 0)
	require.NoError(t, err)
	text, codes := page(t), 0
	for _, decl := range file.Decls {
		if block, ok := decl.(*ast.GenDecl); ok && block.Tok == token.CONST {
			for number, spec := range block.Specs {
				assertRow(t, text, number, spec.(*ast.ValueSpec).Names[0].Name)
				codes++
			}
		}
	}
	assert.Greater(t, codes, int(lobby.RoomFailed))
}
