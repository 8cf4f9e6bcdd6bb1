#!/bin/bash
# Three servers on Debian's nats-server: one list, an upgrade of each in turn under load,
# moderation from afar, a kill, and an outage of NATS. It all stays on the loopback of a namespace.

# shellcheck source=.ci/lib.sh
source .ci/lib.sh
PATH=$PATH:/usr/sbin
players=96
declare -A pid port=([a]=7001 [b]=7002 [c]=7003)
add_host site

now_ms() { echo $((${EPOCHREALTIME/[.,]/} / 1000)); }

start_nats() {
	ip netns exec "$(ns site)" nats-server -a 127.0.0.1 -p 4222 -js -sd "$WORK/nats" \
		--user snake --pass secret >"$WORK/nats.log" 2>&1 &
	nats_pid=$!
	wait_for NATS grep -qs 'Server is ready' "$WORK/nats.log"
}

# start NAME starts a server, or starts it again with the same data.
start() {
	SERVER_LOG=$WORK/$1.$((++starts)).log
	ip netns exec "$(ns site)" "$BIN/snake-server" --data "$WORK/$1" --name "$1" --listen "127.0.0.1:${port[$1]}" \
		--drain 5s --nats nats://snake:secret@127.0.0.1:4222 >"$SERVER_LOG" 2>&1 &
	SERVER_PID=$! pid[$1]=$!
	wait_for "server $1" server_is_ready
}

admin() { on site "$BIN/snake-server" --data "$WORK/$1" admin "${@:2}"; }
rooms() { on site "$BIN/snake-client" rooms "127.0.0.1:${port[$1]}" --json | jq -r '[.[].name] | sort | join(" ")'; }
lists() { [[ " $(rooms "$1") " == *" $2 "* ]]; }
lacks() { ! lists "$@"; }
same_list() { [[ $(rooms a) == "$1" && $(rooms b) == "$1" && $(rooms c) == "$1" ]]; }
has_players() { on site "$BIN/snake-client" rooms "127.0.0.1:${port[$1]}" --json | jq -e 'any(.players > 0)' >/dev/null; }
has_ban() { [[ $(admin "$1" bans) == *"$2"* ]]; }
has_season() { [[ $(admin "$1" seasons) == *"$2"* ]]; }
scores() { admin "$1" scores --json | jq -c '[.[] | {player, longest}] | sort'; }
same_scores() { [[ $(scores a) != '[]' && $(scores a) == "$(scores b)" && $(scores a) == "$(scores c)" ]]; }

# play NAME SERVER FLAG… starts a client, and sets CLIENT_PID.
play() {
	on site timeout 20 "$BIN/snake-client" "127.0.0.1:${port[$2]}" --name "$1" --headless --bot normal --json "${@:3}" \
		>"$WORK/$1.json" 2>"$WORK/$1.err" &
	CLIENT_PID=$!
}

starts=0
start_nats
for name in a b c; do start $name; done
wait_for "one list on all three" same_list "arena arena-2 arena-3 carousel carousel-2 carousel-3"
echo "ok: one room list"

on site timeout 50 "$BIN/snake-lab" load "127.0.0.1:${port[a]}" --players "$players" --duration 22s --json >"$WORK/load.json" 2>"$WORK/load.err" &
load=$!
wait_for "the load" grep -qs '^measuring' "$WORK/load.err"
sleep 2
for name in a b c; do
	began=$(now_ms)
	if [[ $name == b ]]; then admin b drain >/dev/null; else kill -TERM "${pid[$name]}"; fi
	wait "${pid[$name]}" || fail "server $name exited with status $?"
	took=$(($(now_ms) - began))
	((took < 5000)) || fail "server $name took $took ms to exit"
	moved=$(cat "$WORK/$name".*.log | grep -c 'room moved') || fail "server $name moved no room"
	echo "ok: $name moved $moved rooms and exited in $took ms"
	start $name
	sleep 1.5
done
kill -0 $load 2>/dev/null || fail "the load ended before the upgrade did: $(cat "$WORK/load.err")"
wait $load || fail "the load failed: $(cat "$WORK/load.err")"
expect "all play through three upgrades" "[$players,0,0,0]" "$(jq -c '[.players, .desyncs, .takeovers, .reconnects]' "$WORK/load.json")"
# A room stands still for its players, and then for a lead-in and a tick, which take up to 300 ms.
waited=$(cat "$WORK"/[abc].*.log | sed -nE 's/.*room arrived.*waited ([0-9]+) ms.*/\1/p' | sort -n | tail -1)
((${waited:?no room arrived} < 700)) || fail "a room waited $waited ms for its players"
echo "ok: no room waited over $waited ms for its players"
wait_for "one leaderboard" same_scores
echo "ok: one leaderboard"

# A room that is made is on the server that was dialled.
play rival a --room pit --mode arena --ticks 20
wait_for "the room" lists a pit
play eve a --key eve --room pit --ticks 10
wait $CLIENT_PID || fail "eve could not play: $(cat "$WORK/eve.err")"
eve=$(on site "$BIN/snake-client" id --key eve)
expect "another server knows who has left" "$eve 127.0.0.1:${port[a]}" "$(admin b recent --json | jq -r '.[] | select(.name == "eve") | "\(.id) \(.server)"')"
admin b ban eve --for 7d >/dev/null
wait_for "a ban by name" has_ban c "$eve"
read -r cheat name < <(admin b scores --json | jq -r '.[0] | "\(.player) \(.name)"')
admin b forget "$name" >/dev/null
admin b end-season spring >/dev/null
wait_for "the season's end" has_season c spring
past=$(admin c scores --season spring)
[[ $past == *$'\n1 '* && $past != *"$cheat"* ]] || fail "the past season is: $past"
echo "ok: a ban, a removal and a season's end reach the others"

play ada a --room den --mode arena
ada=$CLIENT_PID
wait_for "the room on another server's list" lists b den
kill -KILL "${pid[a]}"
killed=$(now_ms)
wait "${pid[a]}" 2>/dev/null || true
! wait $ada || fail "a headless client played on after losing its room"
grep -q 'the server a has gone away; you are now on [bc]' "$WORK/ada.err" || fail "its player was told: $(cat "$WORK/ada.err")"
until lacks b den && lacks c den; do
	(($(now_ms) - killed < 15000)) || fail "a killed server is still listed after 15 s"
	sleep 0.2
done
echo "ok: a killed server's player landed elsewhere, and it left the list in $(($(now_ms) - killed)) ms"

play bob b --room arena --ticks 40
wait_for "a player in the arena" has_players c
kill -KILL $nats_pid
wait $nats_pid 2>/dev/null || true
admin b ban 192.0.2.7 >/dev/null
wait $CLIENT_PID || fail "the game stopped with NATS: $(cat "$WORK/bob.err")"
expect "a game goes on without NATS" "[40,0,0]" "$(jq -c '[.ticks, .desyncs, .takeovers]' "$WORK/bob.json")"
start_nats
wait_for "the ban that waited" has_ban c 192.0.2.7
echo "ok: a ban made while NATS was away reached the others"
