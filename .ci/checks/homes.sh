#!/bin/bash
# Friends in two homes meet by an invite, behind each kind of router in tools/homes, side by side.
# shellcheck source=.ci/lib.sh
source .ci/lib.sh

PATH=$PATH:/usr/sbin
WAIT_SECONDS=30
kinds=(upnp natpmp none double ipv6)
public=44.128.0.10

take_down() {
	local kind name
	for kind in "${kinds[@]}"; do
		for name in "/run/netns/$(ns "$kind")"-*; do
			# Only this script has started anything in there.
			ip netns pids "${name##*/}" | xargs -r kill -KILL || true
		done
		tools/homes/homes down "$(ns "$kind")"
	done
	clean_up
}
trap 'take_down 2>/dev/null' EXIT

# The functions below run once for each $kind, and keep their files in $logs.

milliseconds() { date +%s%3N; }
nft_on_router() { on "$kind-ra" nft "$@"; }
mappings() {
	nft_on_router list chain inet filter prerouting_miniupnpd |
		sed -nE 's/.* (0x[0-9a-f]+) th dport ([0-9]+) dnat ip to (.*)/\1 \2 \3/p' | sed 's/^0x6/tcp/; s/^0x11/udp/' | sort | xargs
}

# count_packets starts to count all IPv4 that the host sends to or through its router.
count_packets() {
	nft_on_router -f - <<-'RULES'
		table ip watch {
			counter sent { }
			chain prerouting {
				type filter hook prerouting priority -300;
				ip saddr 192.168.1.10 ip daddr != 192.168.1.11 udp dport 27777 return
				ip saddr 192.168.1.10 ip daddr != 192.168.1.11 counter name sent
			}
		}
	RULES
}
packets() { nft_on_router -j list counter ip watch sent | jq '.nftables[].counter.packets | numbers'; }

has_invite() {
	grep -qs '^invite: ' "$host_log" && return
	kill -0 "$host_pid" 2>/dev/null || fail "the host ended: $(cat "$host_log")"
	return 1
}

# start_host FLAG… sets invite, and host_took to the milliseconds until it was printed.
start_host() {
	local began home=$WORK/$kind-a
	began=$(milliseconds) host_log=$(mktemp "$logs/host.XXXX")
	ip netns exec "$(ns "$kind-a")" env HOME="$home" XDG_CONFIG_HOME= XDG_DATA_HOME= XDG_STATE_HOME= \
		"$BIN/snake-client" host --name ada --room party --mode arena --headless --bot easy "$@" >"$host_log" 2>&1 &
	host_pid=$!
	wait_for "an invite" has_invite
	host_took=$(($(milliseconds) - began))
	invite=$(sed -n 's/^invite: //p' "$host_log" | head -n 1)
	echo "$invite" >>"$WORK/$kind.invites"
}

# stop_host SIGNAL
stop_host() {
	kill "-$1" "$host_pid"
	wait "$host_pid" || fail "the host exited with status $?: $(cat "$host_log")"
}

# host_says WHAT WORDS
host_says() {
	grep -qF "$2" "$host_log" || fail "$1: the host said: $(cat "$host_log")"
	((host_took <= 5000)) || fail "$1: it took $host_took ms"
	echo "ok: $1, after $host_took ms"
}

# guest LAPTOP ADDRESS prints the report, or the error.
guest() {
	on "$kind-$1" timeout "$WAIT_SECONDS" "$BIN/snake-client" "$2" --name "guest-$1" --headless --bot easy --ticks 20 --json 2>&1 |
		tee -a "$logs/guest"
}

# plays WHAT LAPTOP ADDRESS
plays() {
	local report
	report=$(guest "$2" "$3") || fail "$1: $report"
	expect "$1" "true udp 0" "$(jq -r '"\(.ticks >= 20) \(.transport) \(.desyncs)"' <<<"$report")"
}

# refused WHAT ADDRESS WORDS is about a guest in the other home.
refused() {
	local said
	said=$(guest b "$2") && fail "$1: the guest played"
	[[ $said == *"$3"* ]] || fail "$1: the guest was told: $said"
	echo "ok: $1"
}

terminal() { on "$kind-b" env LANG=C.UTF-8 tmux -u -f /dev/null -S "$WORK/$kind.tmux" "$@"; }
terminal_shows() { [[ $(terminal capture-pane -p) == *"$1"* ]]; }

# ssh_guest types the host's line in the other home, with no config, key or agent.
ssh_guest() {
	local line options="-F /dev/null -o IdentityFile=none -o IdentityAgent=none -o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no"
	line=$(sed -n 's/^ssh guests: ssh //p' "$host_log" | head -n 1)
	[[ $line == *" $public "* ]] || fail "the SSH line does not have the public address: $line"
	terminal new-session -d -x 80 -y 24 "ssh $options $line; sleep $WAIT_SECONDS"
	(wait_for "the SSH guest to see the host" terminal_shows ada) || fail "$(terminal capture-pane -p)"
	terminal kill-server
	echo "ok: a guest in the other home comes by SSH"
}

# secrets prints each invite, and its secret as it is sent and in hexadecimal.
secrets() {
	python3 - "$WORK/$kind.invites" <<-'END'
		import base64, sys
		for word in open(sys.argv[1]).read().split():
		    digits = word[len("snk1"):].upper()
		    secret = base64.b32decode(digits + "=" * (-len(digits) % 8))[13:21]
		    print(word, base64.b32encode(secret).decode().rstrip("=").lower(), secret.hex(), sep="\n")
	END
}

# The two lines that are there to be passed on are all that may hold a secret.
no_secret_is_kept() {
	local found
	found=$(grep -rahiFf <(secrets) "$logs" "$WORK/$kind"-*) || fail "the search does not find even the invite"
	expect "the secret is in no log or file" "" "$(grep -av '^invite: \|^ssh guests: ' <<<"$found")"
}

router_that_maps() {
	local old damaged
	count_packets
	start_host
	plays "without --internet, a guest in the same home plays" a2 "$invite"
	stop_host TERM
	expect "without --internet, nothing is sent to the router" 0 "$(packets)"

	# In the guest's home, the host's LAN address is another server's.
	on "$kind-rb" ip address add 192.168.1.10/24 dev lan
	serve "$kind-rb" --listen 192.168.1.10:7777

	start_host --internet --ssh :2222
	host_says "the router agrees" "The router agreed"
	(($(packets) > 0)) || fail "the count of packets does not work"
	expect "the ports are mapped" \
		"tcp 2222 192.168.1.10:2222 tcp 7777 192.168.1.10:7777 udp 7777 192.168.1.10:7777" "$(mappings)"
	plays "a guest in the other home plays" b "$invite"
	expect "the other server had no guest" 0 "$(grep -c guest-b "$SERVER_LOG")"
	on "$kind-a2" timeout 1 bash -c ": </dev/tcp/$public/7777" 2>/dev/null && fail "the router has a hairpin"
	plays "a guest in the same home plays, with no hairpin" a2 "$invite"
	ssh_guest
	refused "the bare address is refused" "$public" "only guests with an invite"
	damaged=${invite:0:30}$(tr a-z2-7 b-z2-7a <<<"${invite:30:1}")${invite:31}
	refused "a damaged invite is called that" "$damaged" "damaged"
	grep -qF "invite-$(secrets | tail -n 2 | head -n 1)" "$host_log" || fail "the secret is not where this check looks for it"
	stop_host TERM
	expect "the mappings are gone after SIGTERM" "" "$(mappings)"

	old=$invite
	start_host --internet
	refused "an old invite is refused" "$old" "this invite has ended"
	stop_host HUP
	expect "the mappings are gone after SIGHUP" "" "$(mappings)"
}

# router_that_does_not WORDS
router_that_does_not() {
	start_host --internet
	host_says "the cause is given" "$1"
	plays "a guest in the same home plays" a2 "$invite"
	if [[ $kind == ipv6 ]]; then
		plays "a guest in the other home plays by IPv6" b "$invite"
		refused "the bare IPv6 address is refused" "[2001:db8:a::10]" "only guests with an invite"
	else
		refused "a guest in the other home is told why not" "$invite" "works only on its host's network"
	fi
	stop_host TERM
}

check() {
	kind=$1 logs=$WORK/logs-$1
	mkdir "$logs" "$WORK/$kind"-{a,a2,b}
	case $kind in
	upnp | natpmp) router_that_maps ;;
	none | ipv6) router_that_does_not "No router answered" ;;
	double) router_that_does_not "shares one address" ;;
	esac
	no_secret_is_kept
}

for kind in "${kinds[@]}"; do tools/homes/homes up "$(ns "$kind")" "$kind" >/dev/null; done
declare -A pid
for kind in "${kinds[@]}"; do
	check "$kind" >"$WORK/$kind.out" 2>&1 &
	pid[$kind]=$!
done
status=0
for kind in "${kinds[@]}"; do
	wait "${pid[$kind]}" || status=1
	sed "s/^/$kind: /" "$WORK/$kind.out"
done
exit $status
