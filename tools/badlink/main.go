//go:build linux

// Badlink joins two network namespaces with a slow, lossy IP link, so that the kernel's
// own TCP meets real delay and loss. README.md describes its profiles and commands.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/snakewire/snakewire/internal/lab/sim"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("badlink: ")
	serverNS := flag.String("server", "", "the server's network namespace")
	clientNS := flag.String("client", "", "the client's network namespace")
	subnet := flag.Int("net", 1, "N in 198.18.N.1 (server) and 198.18.N.2 (client)")
	name := flag.String("profile", "wifi", "lan, broadband, wifi, far, awful, scanning or thin")
	rtt := flag.Duration("rtt", 0, "override the profile's round trip")
	loss := flag.Float64("loss", -1, "override the profile's loss, 0 to 1")
	seed := flag.Uint64("seed", 1, "seed for loss, jitter and scans")
	flag.Parse()

	profiles := sim.Profiles()
	i := slices.IndexFunc(profiles, func(p sim.Profile) bool { return p.Name == *name })
	if i < 0 || *serverNS == "" || *clientNS == "" {
		flag.Usage()
		os.Exit(2)
	}
	p := profiles[i]
	if *rtt > 0 {
		p.RTT = *rtt
	}
	if *loss >= 0 {
		p.Loss = *loss
	}

	server, err := openTUN(*serverNS, *subnet, 1)
	if err != nil {
		log.Fatalf("namespace %s: %v", *serverNS, err)
	}
	client, err := openTUN(*clientNS, *subnet, 2)
	if err != nil {
		log.Fatalf("namespace %s: %v", *clientNS, err)
	}
	up, down := newPipe(p, *seed, 0), newPipe(p, *seed, 1)
	go up.carry(client, server)
	go down.carry(server, client)
	if p.Scans {
		go scan(*seed, up, down)
	}
	fmt.Println("ready")

	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		switch command := fault(in.Text()); command {
		case mend, cut, blockUDP, hangTCP:
			up.setFault(command)
			down.setFault(command)
			fmt.Println("ok")
		case "stats":
			line, _ := json.Marshal(map[string]traffic{"up": up.stats(), "down": down.stats()})
			fmt.Println(string(line))
		default:
			log.Fatalf("unknown command %q", command)
		}
	}
}
