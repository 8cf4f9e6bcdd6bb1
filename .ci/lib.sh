# shellcheck shell=bash
# Shared by the checks that build networks. Source it; it needs root, iproute2 and jq.
#
# A host is a network namespace. A switch is a bridge in a namespace of its own, so that no
# packet reaches the machine's real network. On exit everything made here is removed.

set -euo pipefail

: "${BIN:?set BIN to the folder that holds the built programs}"
WORK=$(mktemp -d)
namespaces=()
cables=0

# ns NAME prints the system's name for a host or switch, which no other run shares.
ns() { echo "snakewire-$$-$1"; }

clean_up() {
	local name
	for name in "${namespaces[@]}"; do
		# Only this script has started anything in there.
		ip netns pids "$(ns "$name")" | xargs -r kill -KILL 2>/dev/null || true
		ip netns del "$(ns "$name")"
	done
	wait 2>/dev/null
	rm -rf "$WORK"
}
trap 'clean_up 2>/dev/null' EXIT
trap 'exit 1' INT TERM

fail() {
	echo "FAIL: $*" >&2
	exit 1
}

# expect WHAT WANTED GOT
expect() {
	[[ $3 == "$2" ]] || fail "$1"$'\n'"wanted: $2"$'\n'"   got: $3"
	echo "ok: $1"
}

# wait_for WHAT COMMAND… waits for the command to succeed, for WAIT_SECONDS at most.
WAIT_SECONDS=10
wait_for() {
	local what=$1 deadline=$((SECONDS + WAIT_SECONDS))
	shift
	until "$@"; do
		((SECONDS < deadline)) || fail "still waiting for $what"
		sleep 0.05
	done
}

# need_packages NAME… installs those of Debian's packages that are missing.
need_packages() {
	[[ $(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed) != "$#" ]] || return 0
	apt-get -o DPkg::Lock::Timeout=600 update -qq
	DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -qq -y --no-install-recommends "$@" >/dev/null
}

# on HOST COMMAND… runs a command on a host, which has a home folder of its own.
on() {
	local home=$WORK/$1
	ip netns exec "$(ns "$1")" env HOME="$home" XDG_CONFIG_HOME="$home/config" \
		XDG_DATA_HOME="$home/data" XDG_STATE_HOME="$home/state" "${@:2}"
}

# add_host NAME… makes hosts with nothing but loopback. Their IPv6 addresses work at once.
add_host() {
	local name
	for name; do
		ip netns add "$(ns "$name")"
		namespaces+=("$name")
		mkdir "$WORK/$name"
		on "$name" ip link set lo up
		on "$name" sh -c 'echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad'
	done
}

# add_switch NAME
add_switch() {
	add_host "$1"
	on "$1" ip link add name switch up type bridge
}

# plug HOST LINK SWITCH [ADDRESS/BITS…] gives a host a link to a switch, and no route beyond it.
plug() {
	local host=$1 link=$2 switch=$3 port=port$((++cables)) address
	on "$host" ip link add name "$link" type veth peer name "$port" netns "$(ns "$switch")"
	on "$switch" ip link set "$port" master switch up
	for address in "${@:4}"; do
		on "$host" ip address add "$address" dev "$link"
	done
	on "$host" ip link set "$link" up
	wait_for "$link on $host" link_is_ready "$host" "$link"
}

link_is_ready() { [[ -n $(on "$1" ip -6 address show dev "$2" scope link -tentative) ]]; }

# serve HOST FLAG… starts a server and waits until it is ready. It sets SERVER_PID, and
# SERVER_LOG to the file that has its output.
serve() {
	local dir
	dir=$(mktemp -d "$WORK/server.XXXX")
	SERVER_LOG=$dir/log
	ip netns exec "$(ns "$1")" "$BIN/snake-server" --data "$dir/data" "${@:2}" >"$SERVER_LOG" 2>&1 &
	SERVER_PID=$!
	wait_for "the server on $1" server_is_ready
}

server_is_ready() {
	grep -qs '^listening on ' "$SERVER_LOG" && return
	kill -0 "$SERVER_PID" 2>/dev/null || fail "the server ended: $(cat "$SERVER_LOG")"
	return 1
}
