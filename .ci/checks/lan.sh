#!/bin/bash
# LAN discovery with the real programs, on two switches that have no router.
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

discover() { on "$1" timeout 10 "$BIN/snake-client" discover --json; }
rows() { discover "$1" | jq -r 'map("\(.name)=\(.address)") | sort | join(" ")'; }
host_game() { serve "$1" --lan --name "$2" --listen "$3"; }

# play HOST ADDRESS… plays at all of the addresses at once. Moves travel over UDP only if
# the replies come from the address that was asked.
play() {
	local host=$1 address players=() player
	for address in "${@:2}"; do
		(
			report=$(on "$host" timeout 30 "$BIN/snake-client" "$address" --room arena --headless --ticks 20 --json)
			expect "$host plays at $address" "true udp" "$(jq -r '"\(.ticks >= 20) \(.transport)"' <<<"$report")"
		) &
		players+=($!)
	done
	for player in "${players[@]}"; do wait "$player"; done
}

# reply_size HOST SOURCE TARGET BYTES asks one question, and prints 0 if there is no answer.
reply_size() {
	on "$1" python3 - "${@:2}" <<-'END'
		import socket, sys
		s = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
		s.bind((sys.argv[1], 0))
		s.settimeout(1)
		s.sendto(b"SNKW1?".ljust(int(sys.argv[3]), b"\0"), (sys.argv[2], 27777))
		try:
		    print(len(s.recv(2000)))
		except socket.timeout:
		    print(0)
	END
}

add_switch hall
add_switch attic
add_host guest ada bob cy dee eve alone

# The first links of guest and ada are for containers, and have the same address on both.
for host in guest ada; do
	add_switch "$host-containers"
	plug "$host" docker0 "$host-containers" 172.17.0.1/16
done
# On the guest's next link one broadcast is refused and the other vanishes.
plug guest broken0 guest-containers 10.66.0.1/24
on guest ip rule add pref 1 to 10.66.0.255 prohibit
on guest ip rule add pref 2 from all lookup local
on guest ip rule del pref 0
on guest tc qdisc add dev broken0 root pfifo limit 0

plug guest eth0 hall 192.168.50.100/24 fd50::100/64
plug guest eth1 attic 169.254.0.100/16
plug ada eth0 hall 192.168.50.1/24 192.168.50.2/24 fd50::1/64 fd50::2/64 fe80::a1/64 fe80::a2/64

expect "no games make an empty list" "[]" "$(discover guest | jq -c .)"

host_game ada first :7777
expect "a game is found with no router" "first=192.168.50.1:7777" "$(rows guest)"

host_game ada second :7778
second=$SERVER_PID
host_game ada bound 192.168.50.2:7779
host_game ada private 127.0.0.1:7780
serve ada --name quiet --listen :7781

# bob is on both switches. cy has only IPv4, and the address that a host takes without DHCP.
plug bob eth0 hall 192.168.50.3/24
plug bob eth1 attic 169.254.0.3/16
plug cy eth0 attic 169.254.0.4/16
on cy sh -c 'echo 1 >/proc/sys/net/ipv6/conf/all/disable_ipv6'
# dee's IPv4 address is from some other network, so only link-local IPv6 reaches it.
plug dee eth0 hall 10.99.0.5/24
on dee ip -6 address flush dev eth0
on dee ip address add fe80::5/64 dev eth0
for host in bob cy dee eve alone; do host_game "$host" "$host" :7777; done

others="bob=192.168.50.3:7777 bound=192.168.50.2:7779 cy=169.254.0.4:7777 dee=[fe80::5%eth0]:7777"
expect "each game has one row" "$others first=192.168.50.1:7777 second=192.168.50.1:7778" "$(rows guest)"
expect "a host with no network finds its own game" "alone=127.0.0.1:7777" "$(rows alone)"
expect "a game on loopback is found on its host" "private=127.0.0.1:7780" "$(rows ada | grep -o 'private=[^ ]*')"

mapfile -t found < <(discover guest | jq -r '.[].address')
expect "the list has six addresses to try" 6 "${#found[@]}"
play guest "${found[@]}" 192.168.50.2:7777 '[fd50::1]:7777' '[fd50::2]:7777' '[fe80::a1%eth0]:7778' '[fe80::a2%eth0]:7778'

on guest timeout 30 "$BIN/snake-client" 169.254.0.3:7777 --room arena --headless --ticks 200 --json >/dev/null 2>&1 &
is_counted() { discover guest | jq -e '.[] | select(.name == "bob") | .players >= 1' >/dev/null; }
wait_for "bob's player to be counted" is_counted
echo "ok: players are counted"

size=$(reply_size guest 192.168.50.100 192.168.50.3 256)
expect "a neighbour's answer is no larger than the question" 1 $((size > 0 && size <= 256))
expect "a short question gets no answer" 0 "$(reply_size guest 192.168.50.100 192.168.50.3 20)"
on guest ip address add 198.51.100.9/32 dev eth0
on bob ip route add 198.51.100.9 via 192.168.50.100
expect "a question from another network gets no answer" 0 "$(reply_size guest 198.51.100.9 192.168.50.3 256)"

# eve's server has run with no network so far.
plug eve eth0 hall fd50::6/64
on bob ip link del eth0
kill "$second"
wait "$second" || true
others=${others/192.168.50.3/169.254.0.3}
expect "links come and go, and a game ends" "$others eve=[fd50::6]:7777 first=192.168.50.1:7777" "$(rows guest)"

on guest ip route add 192.168.50.0/25 dev docker0
expect "an address that is routed elsewhere gives way" "first=[fd50::" "$(rows guest | grep -o 'first=.......')"
play guest '[fd50::6]:7777' "$(discover guest | jq -r '.[] | select(.name == "first") | .address')"
