#!/bin/bash
# Plays the built programs over slow and lossy links, where they meet the kernel's own TCP.
# All players but one are in one room, so each one's trouble is also a test of the others.
source .ci/lib.sh

TICKS=300
go build -o "$WORK/badlink" ./tools/badlink
declare -A net=() commands=() client=()

# connect HOST FLAG… puts a new host behind a link of its own.
connect() {
	local name=$1 fd
	add_host "$name"
	net[$name]=$((${#net[@]} + 1))
	mkfifo "$WORK/$name/commands"
	"$WORK/badlink" -server "$(ns server)" -client "$(ns "$name")" -net "${net[$name]}" "${@:2}" \
		<"$WORK/$name/commands" >"$WORK/$name/replies" &
	exec {fd}>"$WORK/$name/commands"
	commands[$name]=$fd
	wait_for "the link of $name" grep -qs ready "$WORK/$name/replies"
}

tell_link() { echo "$2" >&"${commands[$1]}"; }

# A link ends when its input does.
end_links() { for fd in "${commands[@]}"; do exec {fd}>&-; done; }
trap 'ip netns pids "$(ns server)" | xargs -r kill -KILL; end_links; clean_up 2>/dev/null' EXIT

# play HOST TICKS [PORT]
play() {
	on "$1" timeout 90 "$BIN/snake-client" "198.18.${net[$1]}.1:${3:-7777}" --name "$1" --room arena --bot normal \
		--headless --ticks "$2" --json >"$WORK/$1/report" &
	client[$1]=$!
}

# check_report HOST CONDITION
check_report() {
	wait "${client[$1]}" || fail "$1 did not finish"
	jq -e ".desyncs == 0 and .turns > 0 and ($2)" "$WORK/$1/report" >/dev/null || fail "$1: not $2: $(cat "$WORK/$1/report")"
	echo "ok: $1 $(cat "$WORK/$1/report")"
}

# traffic HOST prints the bytes so far, up and down.
traffic() {
	local before
	before=$(wc -l <"$WORK/$1/replies")
	tell_link "$1" stats
	wait_for "the link's figures" bash -c "((\$(wc -l <'$WORK/$1/replies') > $before))"
	tail -n 1 "$WORK/$1/replies" | jq -r '[.up, .down] | map(.tcp_bytes + .udp_bytes) | @sh'
}

add_host server
connect clean -profile lan -rtt 40ms
connect far -profile far
connect awful -profile awful
for name in no-udp hung moved cut killed; do connect $name -profile broadband; done
serve server
for name in "${!net[@]}"; do play "$name" $TICKS; done
# Copies can fill the thin link at the shortest tick. This player leaves about 10 s after its cut.
connect thin -profile thin
serve server --listen :7778 --tick 40ms
play thin 450 7778

sleep 8
read -r up down < <(traffic clean)
began=$EPOCHREALTIME
tell_link no-udp block-udp
tell_link hung hang-tcp
tell_link cut cut
tell_link thin cut
on moved ip address del "198.18.${net[moved]}.2/24" dev "bad${net[moved]}"
on moved ip address add "198.18.${net[moved]}.3/24" dev "bad${net[moved]}"
ip netns pids "$(ns killed)" | xargs kill -KILL
wait "${client[killed]}" 2>/dev/null || true
sleep 2
tell_link thin mend
# The room is full, so only its old seat can let it back in.
play killed 150
sleep 8
tell_link cut mend
sleep 8
read -r up_after down_after < <(traffic clean)
rates=$(jq -nc "[$up_after - $up, $down_after - $down] | map(. / ($EPOCHREALTIME - $began) | round)")
jq -e '.[0] <= 1500 and .[1] <= 1200' <<<"$rates" >/dev/null || fail "a clean link took $rates bytes a second, up and down"
echo "ok: a clean link took $rates bytes a second, up and down"

check_report clean '.takeovers == 0 and .late_turns <= 2 and .transport == "udp"'
check_report far '.takeovers == 0 and .late_turns <= 2 and .rtt_ms >= 200'
check_report awful '.takeovers == 0 and .late_turns <= 4'
check_report no-udp '.takeovers == 0 and .transport != "udp"'
check_report hung '.takeovers == 0 and .reconnects >= 1'
check_report moved '.takeovers == 0 and .reconnects >= 1 and .transport == "udp"'
check_report cut '.takeovers == 1 and .transport == "udp"'
check_report thin '.takeovers >= 1 and .rtt_ms < 300'
check_report killed '.transport == "udp"'
