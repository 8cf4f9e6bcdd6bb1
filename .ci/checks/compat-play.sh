#!/bin/bash
# Old and new play every mode together. A client runs the rules itself and checks each frame's
# state hash, so a changed rule shows as a desync.
# shellcheck source=.ci/compat.sh
source .ci/compat.sh

MODES=(classic arena royale trails)
TICKS=300
# A client whose datagrams are not understood goes on over TCP, so the transport is checked too.
OVER_UDP='.transport == "udp"'
declare -A address=([old]=127.0.0.1:7001 [new]=127.0.0.1:7002)

cat >"$WORK/server.toml" <<'TOML'
tick = "50ms"
rooms = [
  { name = "classic", mode = "classic", map = "portals", teams = 2, pickups = true, hunger = true, food = "scarce" },
  { name = "arena", mode = "arena", map = "islands", bots = 8, bot_level = "easy", wrap = true, pickups = true, food = "plenty" },
  { name = "royale", mode = "royale", map = "cross", wrap = true, pickups = true },
  { name = "trails", mode = "trails", map = "gates", wrap = true, pickups = true },
]
TOML
for side in old new; do start_server $side $side --config "$WORK/server.toml" --listen "${address[$side]}"; done

# start_python MODE FLAG… starts the release's Python example in a room of its own.
start_python() {
	on box timeout "$WAIT_SECONDS" python3 -B "$RELEASED/examples/python/play.py" "${address[new]}" \
		--room "python-$1" --mode "$1" --tick 50 --ticks "$TICKS" "${@:2}" >"$WORK/python-$1" 2>&1 &
	client_pid[python-$1]=$!
}

for mode in "${MODES[@]}"; do
	for side in old new; do
		start_bot "$side-$mode" $side "${address[${other[$side]}]}" --room "$mode" --ticks $TICKS
	done
done
start_python classic --map portals --bots 5 --teams 2 --pickups --hunger --food scarce --rounds 2
start_python arena --map islands --bots 7 --level easy --teams 3 --wrap --pickups --hunger --time-limit 250
start_python royale --map cross --bots 3 --wrap --pickups --brisk
start_python trails --map portals --bots 3 --wrap --pickups --food plenty

for mode in "${MODES[@]}"; do
	for side in old new; do
		finish_bot "$side-$mode" ".ticks == $TICKS and $OVER_UDP"
		echo "ok: the $side client plays $mode on the ${other[$side]} server"
	done
	wait "${client_pid[python-$mode]}" || fail "the old Python example exited with status $? in $mode: $(cat "$WORK/python-$mode")"
	expect "the old Python example plays $mode on the new server" "$TICKS 0" \
		"$(jq -r '"\(.hashes_matched) \(.mismatches)"' "$WORK/python-$mode")"
done
# On a busy machine a bot may make no turn in one match, so the modes are added up.
for side in old new; do
	expect "the $side client's turns are played" true "$(jq -s 'map(.turns - .late_turns) | add > 0' "$WORK/$side"-*.json)"
done
expect "the Python example's turns are played" true "$(jq -s 'map(.turns_played) | add > 0' "$WORK"/python-*)"

# On each server, a client of the other side makes a room. It has no bots, so its match starts
# only when both clients are in it.
for side in old new; do
	for mode in "${MODES[@]}"; do
		start_bot "${other[$side]}-owner-$mode" "${other[$side]}" "${address[$side]}" --room "both-$mode" --mode "$mode" --password sesame
		wait_for "the $side server to make a room of $mode" admin_lists $side rooms \
			"any(.name == \"both-$mode\" and .mode == \"$mode\" and .locked and .bots == 0)"
		start_bot "$side-guest-$mode" $side "${address[$side]}" --room "both-$mode" --password sesame --ticks 150
	done
done
for side in old new; do
	for mode in "${MODES[@]}"; do
		finish_bot "$side-guest-$mode" "$OVER_UDP"
		stop_bot "${other[$side]}-owner-$mode" "$OVER_UDP"
		echo "ok: old and new clients share a room of $mode on the $side server"
	done
done

# Chat is sent only from a screen.
for side in old new; do
	for speaker in old new; do
		open_screen $speaker $speaker "${address[$side]}" --room chat --name "$speaker-player"
		see $speaker "Press C to chat"
	done
	for speaker in old new; do
		press $speaker c "hello from $speaker" Enter
		see "${other[$speaker]}" "hello from $speaker"
	done
	for speaker in old new; do close_screen $speaker; done
	echo "ok: old and new clients chat on the $side server"
done
