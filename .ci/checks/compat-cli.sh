#!/bin/bash
# What scripts rely on is still there: commands, flags, JSON keys, CSV columns, config keys, and
# the names of metrics and log fields. Each side is put through the same steps, and lists its names.
# shellcheck source=.ci/compat.sh
source .ci/compat.sh

# label TEXT… puts the text before each line, and fails if there is none.
label() { sed "s|^|$*: |" | grep . || fail "$* printed nothing"; }

# flags SIDE PROGRAM prints each command with each of its flags and variables. "=" marks a value.
flags() {
	local program=${bin[$1]}/$2 command
	{ echo && "$program" --help | sed -nE '/^Commands:/,$ s/^  ([a-z][a-z-]*( [a-z][a-z-]*)*).*/\1/p'; } | while read -r command; do
		# shellcheck disable=SC2086
		"$program" $command --help | sed -n '/^Flags:/,$p' |
			grep -oE '^ {2,6}(-[a-z], )?--[][a-z-]+=?|\$SNAKEWIRE_[A-Z_]+' | tr -d ' ' | label "$2" $command
	done
}

lab_json() {
	local lab=${bin[$1]}/snake-lab
	"$lab" duel easy normal --games 2 --json | json_keys | label duel
	"$lab" sim --ticks 100 --profile lan,broadband,wifi,far,awful+burst+dup+reorder+no-udp+drift+outage+roam --players 5 \
		--without udp,early,grace,repeats,mirror,dual-tcp --json | json_keys | label sim
	on "$HOST" "$lab" load 127.0.0.1 --players 2 --duration 1s --json 2>/dev/null | json_keys | label load
	"$lab" step <<<'{"width":5,"height":5,"food":[[4,4]],"snakes":[{"body":[[2,2],[1,2]],"move":"up"},{"body":[[0,0],[1,0]],"move":"left"}]}' |
		json_values | label step
}

# names SIDE writes that side's lists to $WORK/SIDE.KIND.
names() {
	local side=$1 program list
	for program in snake-{client,server,lab}; do flags "$side" $program; done >"$WORK/$side.flags"
	"${bin[$side]}/snake-server" example | awk '/^\[/ { table = $1 } /^#?[a-z_]+ =/ { sub(/^#/, ""); print table $1 }' >"$WORK/$side.config"

	# The fleet's metrics are there even while NATS is away.
	start_server "$side" "$side" --config "$WORK/sprint.toml" --lan --metrics 127.0.0.1:9777 --log-format json --nats nats://127.0.0.1:4222
	start_bot "$side-ada" "$side" 127.0.0.1 --room sprint --record "$WORK/$side.snake"
	start_bot "$side-bob" "$side" 127.0.0.1 --room sprint
	wait_for "a result on the $side server" admin_lists "$side" scores 'any(.played > 0)'
	admin "$side" mute "$side-bob" --for 1h --reason testing >/dev/null
	admin "$side" ban 192.0.2.1 >/dev/null
	admin "$side" reload >/dev/null
	wait_for "the $side client to find a LAN game" finds_game "$side"
	{
		for list in rooms players bans scores; do
			admin "$side" $list --json | json_keys | label admin $list
			admin "$side" $list --csv | sed -n 1p | tr -d '\r' | tr , '\n' | nl -w 1 | label admin $list --csv
		done
		client "$side-ada" "$side" rooms 127.0.0.1 --json | json_keys | label rooms
		json_keys <"$WORK/$side.games" | label discover
		stop_bot "$side-ada"
		stop_bot "$side-bob"
		json_keys <"$WORK/$side-ada.json" | label --headless
		client "$side-ada" "$side" replay "$WORK/$side.snake" --verify --json | json_keys | label replay
		lab_json "$side"
	} >"$WORK/$side.json"

	on "$HOST" curl -fsS 127.0.0.1:9777/healthz >/dev/null
	on "$HOST" curl -fsS 127.0.0.1:9777/metrics | sed -nE 's/^# TYPE (snakewire_)/\1/p; s/^(snakewire_[^ ]*) .*/\1/p' >"$WORK/$side.metrics"
	stop_server "$side"
	# Other messages come and go with the machine's load.
	grep '^{' "$WORK/$side.log" | jq -r 'select(.msg | IN("serving", "serving metrics", "connected", "joined", "match began",
		"match ended", "disconnected", "admin", "reloaded", "draining", "stopped")) | "\(.msg): \(keys[])"' | sort -u >"$WORK/$side.logged"
}

finds_game() { client "$1-ada" "$1" discover --json >"$WORK/$1.games" && jq -e 'length > 0' "$WORK/$1.games" >/dev/null; }
compare() { includes "$1" "$(<"$WORK/old.$2")" "$(<"$WORK/new.$2")"; }

echo "$SPRINT_ROOM" >"$WORK/sprint.toml"
for side in old new; do
	add_host "$side"
	HOST=$side names $side
done
compare "commands and flags" flags
compare "JSON keys and CSV columns" json
compare "config keys" config
compare "metric names" metrics
compare "log messages and their fields" logged
