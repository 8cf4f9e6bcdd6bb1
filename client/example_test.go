package client_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/client"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
)

// A bot plays one match against three of the server's. The address may be "example.org", or an invite.
func ExampleRun() {
	err := client.Run(context.Background(), address, bots.New(bots.Normal, bots.Options{}), client.RunOptions{
		Dial: client.Options{Key: "mamba"},
		Join: client.JoinOptions{Room: "practice", Settings: func(s *lobby.Settings) {
			s.Rules.Mode, s.Map, s.Fill = game.Arena, "pillars", 4
		}},
		Play: client.PlayOptions{Matches: 1, OnResult: func(r client.Result) {
			fmt.Println(len(r.Placings), "played", r.Mode, "on", r.Map)
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 4 played arena on pillars
}

// A spectator says hello, and reads the chat.
func ExampleDial() {
	ctx := context.Background()
	c, err := client.Dial(ctx, address, client.Options{Name: "ada"})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	if err := c.Join(ctx, client.JoinOptions{Room: "den", Watch: true}); err != nil {
		log.Fatal(err)
	}
	c.Say("good luck")
	v, err := c.Wait(ctx, func(v client.View) bool { return len(v.Chat) > 0 })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s in %s: %s\n", v.Chat[0].Name, v.Room.Name, v.Chat[0].Text)
	// Output: ada in den: good luck
}

func ExampleReadMap() {
	m, err := client.ReadMap("../assets/maps/box.txt")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Name(), "holds", m.Capacity(), "snakes")
	// Output: box holds 4 snakes
}

// This counts the deaths in a recorded match.
func ExampleOpenReplay() {
	match, err := client.OpenReplay("../internal/replay/testdata/v1-arena.snake")
	if err != nil {
		log.Fatal(err)
	}
	deaths := 0
	for _, state := range match.Ticks() {
		for _, snake := range state.Snakes {
			if snake.Death.Tick == state.Tick {
				deaths++
			}
		}
	}
	fmt.Println(deaths, "deaths in", match.Rules.Mode)
	// Output: 13 deaths in arena
}

func ExampleBattlesnakeHandler() {
	handler := client.BattlesnakeHandler(func() bots.Bot { return bots.New(bots.Normal, bots.Options{}) }, client.BattlesnakeOptions{Author: "ada"})

	// A program passes the handler to http.ListenAndServe. This is the engine's first request.
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/", nil))
	fmt.Print(answer.Body)
	// Output: {"apiversion":"1","author":"ada"}
}
