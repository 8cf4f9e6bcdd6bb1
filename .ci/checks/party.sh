#!/bin/bash
# A party outlives its host, however that host goes. Each case has a switch of its own, with
# ada as the host and bob and cy as her guests, and they run side by side.
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"
WAIT_SECONDS=30

declare -A address=([ada]=10.9.0.1 [bob]=10.9.0.2 [cy]=10.9.0.3) pid port

# start WHO ARGUMENT… runs a client until it is stopped.
start() {
	local home=$WORK/$case-$1
	ip netns exec "$(ns "$case-$1")" env HOME="$home" XDG_CONFIG_HOME="$home/config" XDG_DATA_HOME="$home/data" \
		XDG_STATE_HOME="$home/state" "$BIN/snake-client" "${@:2}" --name "$1" --room den --mode arena --bot easy \
		--headless --json >"$home/report" 2>"$home/errors" &
	pid[$1]=$!
}

# listed_as WHO PLAYERS succeeds if cy's LAN list has that host's game, and no other.
listed_as() {
	[[ $(on "$case-cy" "$BIN/snake-client" discover --json | jq -c 'map([.name, .address, .players])') == \
		"[[\"ada's game\",\"${address[$1]}:7777\",$2]]" ]]
}

stands_by() { [[ -n $(on "$case-$1" ss -Hltn 'sport = 7777') ]]; }
connected() { [[ -n $(on "$case-$1" ss -Htn state established dst "${address[$2]}:7777") ]]; }
cable() { on "$case-$1" ip link set eth "$2"; }

begin() {
	start ada host "$@"
	wait_for "$case: ada's invite" grep -qs '^invite: ' "$WORK/$case-ada/errors"
	start bob "${address[ada]}"
	wait_for "$case: bob to be the heir" stands_by bob
	start cy "$(sed -n 's/^invite: //p' "$WORK/$case-ada/errors")"
	wait_for "$case: cy to be the second heir" stands_by cy
	sleep 5 # for the match to get going
}

# finish WHO CONDITION stops a client, and tests its report.
finish() {
	local home=$WORK/$case-$1
	kill -TERM "${pid[$1]}"
	wait "${pid[$1]}" || fail "$case: $1 failed: $(cat "$home/errors")"
	jq -e ".desyncs == 0 and .ticks > 20 and $2" "$home/report" >/dev/null || fail "$case: $1 misses $2: $(cat "$home/report")"
	echo "ok: $case: $1 $(jq -c '{ticks, matches, longest_pause_ms, takeovers}' "$home/report")"
}

# moves_to WHO waits until the game is there, and has gone on for a while.
moves_to() {
	sleep 1 # for the search of the LAN would compete with a quick move
	wait_for "$case: the game to be listed at $1" listed_as "$1" 3
	sleep 4
}

# paused LEAST MOST is the condition for one match that stood still for so many milliseconds.
paused() { echo ".matches == 1 and .longest_pause_ms > $1 and .longest_pause_ms < $2"; }

# The host has played its ticks and quits. Then the next one goes too.
quit() {
	begin --ticks 150
	wait "${pid[ada]}" || fail "ada failed: $(cat "$WORK/$case-ada/errors")"
	moves_to bob
	finish bob "$(paused 400 2000)"
	moves_to cy
	finish cy "$(paused 400 2000)"
}

signalled() {
	begin
	kill "-$1" "${pid[ada]}"
	moves_to bob
	finish cy "$(paused 400 2000)"
	finish bob "$(paused 400 2000)"
}
term() { signalled TERM; }
hup() { signalled HUP; }

# The host is run again as a guest. With a seat of its own again, there would be four players.
killed() {
	begin
	disown "${pid[ada]}"
	kill -KILL "${pid[ada]}"
	moves_to bob
	start ada "${address[bob]}"
	moves_to bob
	finish cy "$(paused 2000 8000)"
	finish ada ".matches == 1"
	finish bob "$(paused 2000 8000)"
}

comes_back() {
	moves_to bob
	"$@"
	wait_for "$case: ada to be bob's guest" connected ada bob
	moves_to bob
	finish cy "$(paused 2000 8000)"
	finish ada true
	finish bob "$(paused 2000 8000)"
}

unplugged() {
	begin
	cable ada down
	comes_back cable ada up
}

asleep() {
	begin
	kill -STOP "${pid[ada]}"
	comes_back kill -CONT "${pid[ada]}"
}

# The heir loses all its packets, with its cable in, and serves alone for a while.
dropped() {
	begin
	on "$case" ip link set "${port[$case-bob]}" nomaster
	wait_for "bob to serve" grep -qs '^invite: ' "$WORK/$case-bob/errors"
	on "$case" ip link set "${port[$case-bob]}" master switch
	moves_to ada
	finish cy "$(paused 0 2000)"
	finish bob true
	finish ada "$(paused 0 2000)"
}

cases=("$@")
(($# > 0)) || cases=(quit term hup killed unplugged asleep dropped)
running=()
for case in "${cases[@]}"; do
	add_switch "$case"
	for who in ada bob cy; do
		add_host "$case-$who"
		plug "$case-$who" eth "$case" "${address[$who]}/24"
		port[$case-$who]=port$cables
	done
done
for case in "${cases[@]}"; do
	"$case" &
	running+=($!)
	sleep 2 # so that the cases do not all change hosts in the same moment
done
for case in "${running[@]}"; do wait "$case"; done
