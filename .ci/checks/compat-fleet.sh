#!/bin/bash
# One fleet holds an old and a new server. They share rooms, scores and bans, and a match in
# play moves from the old to the new and back.
# shellcheck source=.ci/compat.sh
source .ci/compat.sh
PATH=$PATH:/usr/sbin

declare -A address=([old]=127.0.0.1:7001 [new]=127.0.0.1:7002)
echo "$SPRINT_ROOM" >"$WORK/sprint.toml"

# join_fleet NAME SIDE FLAG…
join_fleet() { start_server "$1" "$2" --listen "${address[$1]}" --nats nats://127.0.0.1:4222 --drain 5s "${@:3}"; }
lists_room() { client lister "$1" rooms "${address[$1]}" --json | jq -e "any(.name == \"$2\")" >/dev/null; }
scores() { admin "$1" scores --json | jq -c 'map({player, name, rating, played, wins, longest}) | sort'; }
has_same_scores() { [[ $(scores old) == "$(scores new)" ]]; }
den() { admin "$1" rooms --json | jq '.[] | select(.name == "den")' | json_values; }

# While NATS is away, an old server keeps results in its data folder. It is then upgraded.
join_fleet new old --config "$WORK/sprint.toml"
for player in ada bob; do start_bot $player old "${address[new]}" --room sprint; done
wait_for "a result" admin_lists new scores 'any(.wins > 0 or .played > 0)'
for player in ada bob; do stop_bot $player; done
stop_server new

on box nats-server -a 127.0.0.1 -js -sd "$WORK/nats" >"$WORK/nats.log" 2>&1 &
wait_for NATS grep -qs 'Server is ready' "$WORK/nats.log"
on box bash -c 'exec 3<>/dev/tcp/127.0.0.1/4222
	printf "CONNECT {}\r\nSUB snakewire.move.* 1\r\n" >&3
	while read -r line; do
		if [[ $line == PING* ]]; then printf "PONG\r\n" >&3; else echo "$line"; fi
	done <&3' >"$WORK/transfers" 2>&1 &

for side in old new; do join_fleet $side $side; done
wait_for "results that waited for NATS to reach the old server" admin_lists old scores 'any(.played > 0)'
wait_for "both servers to have the same scores" has_same_scores
echo "ok: results that the old server kept for NATS are sent by the new one"

admin old ban 192.0.2.1 --reason "from old" >/dev/null
admin new ban 192.0.2.2 --reason "from new" >/dev/null
for side in old new; do
	wait_for "a ban to reach the $side server" admin_lists $side bans "any(.reason == \"from ${other[$side]}\")"
done
includes "both servers have the same bans" "$(admin old bans --json | json_values)" "$(admin new bans --json | json_values)"

start_bot old-player old "${address[old]}" --room den --mode arena --password sesame
wait_for "the new server to list the old one's room" lists_room new den
start_bot new-player new "${address[new]}" --room den --password sesame
wait_for "the new server to send its player to the old one" is_in_room old new-player den
wait_for "the match" grep -q 'match began.*room=den' "$WORK/old.log"
before=$(den old)

# A server refuses rooms until it has joined the fleet, and is offered none until the other lists it.
sees_both() { (($(client lister "$1" rooms "${address[$1]}" --json | jq 'map(select(.name | test("^arena"))) | length') == 2)); }

for from in old new; do
	to=${other[$from]}
	for side in old new; do wait_for "the $side server to see the other" sees_both $side; done
	sleep 3 # play
	stop_server $from
	grep -q 'room moved.*room=den' "$WORK/$from.log" || fail "the room did not move from the $from server to the $to one: $(cat "$WORK/$from.log")"
	for side in old new; do wait_for "the $side client on the $to server" is_in_room "$to" "$side-player" den; done
	wait_for "the room to go on" grep -q 'room arrived.*room=den' "$WORK/$to.log"
	includes "the room moves from the $from server to the $to one" "$before" "$(den "$to")"
	expect "it is the same match" 0 "$(grep -c 'match began.*room=den' "$WORK/$to.log")"
	refusal=$(client stranger "$to" "${address[$to]}" --room den --password wrong --headless --ticks 1 2>&1) && fail "the room lost its password"
	[[ $refusal == *password* ]] || fail "a wrong password gave: $refusal"
	join_fleet $from $from
	wait_for "the $from server to list the room" lists_room $from den
done
start_bot latecomer old "${address[new]}" --room den --password sesame --ticks 20
finish_bot latecomer
for side in old new; do stop_bot "$side-player" '.ticks >= 40 and .turns > 0'; done
echo "ok: both clients played through both moves"

# A reader skips fields that it does not know, so a renamed one would be lost without an error.
includes "the new server's room transfer has the old one's keys" \
	"$(grep '^{' "$WORK/transfers" | head -n 1 | json_keys)" "$(grep '^{' "$WORK/transfers" | tail -n 1 | json_keys)"
