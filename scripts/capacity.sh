#!/usr/bin/env bash
# Measures a server's CPU time and memory for each player, under real clients on loopback.
#
#     scripts/capacity.sh PLAYERS [SECONDS [TICK_MS]]
#
# It needs Linux, curl and jq. BIN may name a folder with the built programs.
set -euo pipefail

players=${1:?usage: scripts/capacity.sh PLAYERS [SECONDS [TICK_MS]]}
seconds=${2:-20}
tick_ms=${3:-100}
# Lets the last rooms' first snakes start to move.
warm_up=5

work=$(mktemp -d)
trap 'exec 2>/dev/null; jobs -p | xargs -r kill -KILL; wait; rm -rf "$work"' EXIT
if [[ -z ${BIN:-} ]]; then
	BIN=$work
	go -C "$(dirname "$0")/.." build -o "$BIN/" ./cmd/snake-server ./cmd/snake-lab
fi

# await PID FILE TEXT
await() {
	until grep -qs "$3" "$2"; do
		kill -0 "$1" 2>/dev/null || { cat "$2" "$work/log" >&2 && exit 1; }
		sleep 0.05
	done
}
cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$1/stat"; }
metric() {
	curl -fsS --noproxy '*' "http://$(sed -n 's/.*msg="serving metrics" address=//p' "$work/log")/metrics" | sed -n "s/^snakewire_$1 //p"
}
resident_kib() { awk '/^VmRSS/ { print $2 }' "/proc/$1/status"; }

"$BIN/snake-server" --listen 127.0.0.1:0 --metrics 127.0.0.1:0 --tick "${tick_ms}ms" --data "$work/data" >"$work/out" 2>"$work/log" &
server=$!
await $server "$work/out" '^listening on '
empty=$(resident_kib $server)
"$BIN/snake-lab" load "$(sed -n 's/^listening on //p' "$work/out")" --players "$players" \
	--duration "$((warm_up + seconds + 1))s" --json >"$work/report" 2>"$work/progress" &
load=$!
await $load "$work/progress" measuring
sleep $warm_up

seals=$(metric seals_total) busy=$(metric busy_seals_total)
began=$EPOCHREALTIME server_before=$(cpu_ticks $server) load_before=$(cpu_ticks $load)
sleep "$seconds"
took="($EPOCHREALTIME - $began)" hertz=$(getconf CLK_TCK)
server_cores="($(cpu_ticks $server) - $server_before) / $hertz / $took"
load_cores="($(cpu_ticks $load) - $load_before) / $hertz / $took"
grown=$(($(resident_kib $server) - empty))
busy_share="($(metric busy_seals_total) - $busy) / ($(metric seals_total) - $seals)"
wait $load

jq -c "def two: . * 100 | round / 100; {
	players, us_per_player_tick: ($server_cores * $tick_ms * 1000 / .players | two), kib_per_player: ($grown / .players | two),
	server_cores: ($server_cores | two), load_cores: ($load_cores | two),
	busy_percent: ($busy_share * 100 | round), late_percent: (.late_turns * 100 / .turns | two), takeovers, alive, confirm_ms }" "$work/report"
