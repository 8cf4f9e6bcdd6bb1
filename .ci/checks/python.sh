#!/usr/bin/env bash
# The Python client, written from the manual alone, plays every mode against the real server.
# It needs python3 and jq, and uses only loopback.

# shellcheck source=.ci/lib.sh
source .ci/lib.sh

TICKS=400
declare -A players

"$BIN/snake-server" --listen 127.0.0.1:0 --data "$WORK/data" >"$WORK/log" 2>&1 &
SERVER_PID=$! SERVER_LOG=$WORK/log
trap 'jobs -p | xargs -r kill 2>/dev/null || true; clean_up 2>/dev/null' EXIT
wait_for "the server" server_is_ready
address=$(sed -n 's/^listening on //p' "$SERVER_LOG" | head -n 1)

# play MODE FLAG… starts a client in a room of its own.
play() {
	timeout 27 python3 -B examples/python/play.py "$address" --room "python-$1" --mode "$1" \
		--tick 40 --ticks "$TICKS" "${@:2}" >"$WORK/$1" 2>&1 &
	players[$1]=$!
}

play classic --map portals --bots 5 --teams 2 --pickups --hunger --food scarce --rounds 1
play arena --map islands --bots 11 --level easy --teams 3 --wrap --pickups --hunger --time-limit 300
play royale --map cross --bots 3 --wrap --pickups --brisk
play trails --map portals --bots 3 --wrap --pickups --food plenty --rounds 2

for mode in "${!players[@]}"; do
	wait "${players[$mode]}" || fail "$mode ended with status $?: $(cat "$WORK/$mode")"
	echo "$mode: $(cat "$WORK/$mode")"
	expect "$mode: every hash matched" "$TICKS 0" "$(jq -r '"\(.hashes_matched) \(.mismatches)"' "$WORK/$mode")"
	# A busy machine makes some turns late. With no UDP, none is played.
	expect "$mode: at least 3 turns, and half of all, were played in their tick" true \
		"$(jq '.turns_played >= 3 and 2 * .turns_played >= .turns_sent' "$WORK/$mode")"
done
