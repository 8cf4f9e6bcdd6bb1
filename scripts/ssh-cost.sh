#!/usr/bin/env bash
# Measures what a player costs the server: first with snake-client, and then with ssh at 80×24.
# The players are in arenas of six on loopback, and each turns twice a second.
#
#     scripts/ssh-cost.sh [PLAYERS [SECONDS]]
#
# It needs Linux and OpenSSH. BIN may name a folder with snake-server and snake-client.
set -euo pipefail

players=${1:-24}
seconds=${2:-20}
warm_up=8
ticks_a_second=10

work=$(mktemp -d)
trap 'exec 2>/dev/null; jobs -p | xargs -r kill -KILL; wait; rm -rf "$work"' EXIT
if [[ -z ${BIN:-} ]]; then
	BIN=$work
	go -C "$(dirname "$0")/.." build -o "$BIN/" ./cmd/snake-server ./cmd/snake-client
fi
for ((room = 0; room * 6 < players; room++)); do
	printf '[[rooms]]\nname = "r%d"\nmode = "arena"\nseats = 6\n' $room
done >"$work/config.toml"

cpu_ns() { cat "/proc/$1"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f", sum }'; }
resident_kib() { awk '/^VmRSS/ { print $2 }' "/proc/$1/status"; }

by_client() {
	XDG_CONFIG_HOME=$work/$1 exec "$BIN/snake-client" "$(sed -n 's/^listening on //p' "$work/out")" --name "$1" --room "$2" --headless --bot easy
}

by_ssh() {
	TERM=xterm-256color exec ssh -tt -F /dev/null -p "$(sed -n 's/.*msg="serving SSH" address=[^ ]*:\([0-9]*\).*/\1/p' "$work/log")" \
		-o PubkeyAuthentication=no -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null "$1@127.0.0.1" -- --room "$2" \
		< <(mkfifo "$work/$1.pause" && while for key in w d s a; do
			printf $key || exit
			read -rt 0.5 <>"$work/$1.pause" || true # sleeps, without a process for each key
		done; do :; done)
}

for way in client ssh; do
	"$BIN/snake-server" --listen 127.0.0.1:0 --ssh 127.0.0.1:0 --config "$work/config.toml" --data "$work/$way" >"$work/out" 2>"$work/log" &
	server=$!
	until grep -qs '^listening on ' "$work/out"; do
		kill -0 $server 2>/dev/null || { cat "$work/log" >&2 && exit 1; }
		sleep 0.05
	done
	empty=$(resident_kib $server) clients=()
	for ((i = 0; i < players; i++)); do
		"by_$way" "p$i" "r$((i / 6))" &>/dev/null &
		clients+=($!)
		sleep 0.07
	done
	sleep $warm_up
	before=$(cpu_ns $server)
	sleep "$seconds"
	used=$(($(cpu_ns $server) - before)) grown=$(($(resident_kib $server) - empty))
	playing=$("$BIN/snake-server" admin --data "$work/$way" players --json | grep -o '"room": *"r' | wc -l)
	((playing == players)) || { echo "only $playing players are in their rooms" >&2 && exit 1; }
	echo "$way: $((used / 1000 / players / seconds / ticks_a_second)) µs a tick and $((grown / players)) KiB for each player"
	{ kill -KILL "${clients[@]}" $server && wait; } 2>/dev/null
	rm "$work/out"
done
