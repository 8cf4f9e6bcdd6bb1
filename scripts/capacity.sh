#!/usr/bin/env bash
# Measures a server's CPU time and memory for each player, under real clients on loopback.
# It first measures tools/floor, a server that does only the I/O, as the baseline for the CPU time.
#
#     scripts/capacity.sh PLAYERS [SECONDS [TICK_MS]]
#
# It needs Linux, curl and jq. BIN may name a folder with snake-server and snake-lab.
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
go -C "$(dirname "$0")/.." build -o "$work/" ./tools/floor
hertz=$(getconf CLK_TCK)

# wait_for_line PID FILE TEXT waits until the process has written the text to the file.
wait_for_line() {
	until grep -qs "$3" "$2"; do
		kill -0 "$1" 2>/dev/null || { tail -n 20 "$work"/*.log >&2 && exit 1; }
		sleep 0.05
	done
}
cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$1/stat"; }
metric() {
	curl -fsS --noproxy '*' "http://$(sed -n 's/.*msg="serving metrics" address=//p' "$work/server.log")/metrics" | sed -n "s/^snakewire_$1 //p"
}
resident_kib() { awk '/^VmRSS/ { print $2 }' "/proc/$1/status"; }

"$work/floor" -players "$players" -duration "$((seconds + 2))s" server >"$work/floor.log" 2>&1 &
floor=$!
wait_for_line $floor "$work/floor.log" '^listening on '
"$work/floor" -players "$players" -tick "${tick_ms}ms" load "$(sed -n 's/^listening on //p' "$work/floor.log")" 2>"$work/load.log" &
load=$!
wait_for_line $load "$work/floor.log" measuring
began=$EPOCHREALTIME floor_before=$(cpu_ticks $floor)
sleep "$seconds"
floor_cores="($(cpu_ticks $floor) - $floor_before) / $hertz / ($EPOCHREALTIME - $began)"
wait $floor
wait $load
floor_us="($floor_cores * 1e6 / $(sed -n 's/ frames a second$//p' "$work/floor.log"))"

"$BIN/snake-server" --listen 127.0.0.1:0 --metrics 127.0.0.1:0 --tick "${tick_ms}ms" --data "$work/data" >"$work/out" 2>"$work/server.log" &
server=$!
wait_for_line $server "$work/out" '^listening on '
empty=$(resident_kib $server)
"$BIN/snake-lab" load "$(sed -n 's/^listening on //p' "$work/out")" --players "$players" \
	--duration "$((warm_up + seconds + 1))s" --json >"$work/report" 2>"$work/load.log" &
load=$!
wait_for_line $load "$work/load.log" measuring
sleep $warm_up

seals=$(metric seals_total) busy=$(metric busy_seals_total)
began=$EPOCHREALTIME server_before=$(cpu_ticks $server) load_before=$(cpu_ticks $load)
sleep "$seconds"
took="($EPOCHREALTIME - $began)"
server_cores="($(cpu_ticks $server) - $server_before) / $hertz / $took"
load_cores="($(cpu_ticks $load) - $load_before) / $hertz / $took"
grown=$(($(resident_kib $server) - empty))
busy_share="($(metric busy_seals_total) - $busy) / ($(metric seals_total) - $seals)"
wait $load

server_us="($server_cores * $tick_ms * 1000 / .players)"
jq -c "def hundredths: . * 100 | round / 100; {
	players, us_per_player_tick: ($server_us | hundredths), floor_us_per_player_tick: ($floor_us | hundredths),
	ratio_to_floor: ($server_us / $floor_us | hundredths), kib_per_player: ($grown / .players | hundredths),
	server_cores: ($server_cores | hundredths), load_cores: ($load_cores | hundredths),
	busy_percent: ($busy_share * 100 | round), late_percent: (.late_turns * 100 / .turns | hundredths), takeovers, alive, confirm_ms }" "$work/report"
