#!/bin/bash
# Each side finds and joins the other's LAN games: a server's, and one hosted from the menu.
# shellcheck source=.ci/compat.sh
source .ci/compat.sh

declare -A ip=([old]=192.168.50.1 [new]=192.168.50.2)
add_switch hall
for side in old new; do
	add_host $side
	plug $side eth0 hall "${ip[$side]}/24"
	HOST=$side open_screen "$side-host" $side --name "$side"
	host_lan_game "$side-host" $side
	see "$side-host" "I am ready"
	HOST=$side start_server "$side-server" $side --lan --name "$side server" --listen :7778
	HOST=$side start_bot "$side-regular" $side 127.0.0.1:7778 --room arena
done

# finds SIDE NAME MODE ADDRESS succeeds if that side lists such a game, with one player.
finds() {
	HOST=$1 client "$1-guest" "$1" discover --json | jq -e --arg name "$2" --arg mode "$3" --arg address "$4" \
		'any(.name == $name and .mode == $mode and .address == $address and .players == 1)' >/dev/null
}

for side in old new; do
	host=${other[$side]}
	wait_for "the $side client to find the $host server" finds $side "$host server" arena "${ip[$host]}:7778"
	wait_for "the $side client to find the $host client's game" finds $side "$host's game" classic "${ip[$host]}:7777"
	echo "ok: the $side client finds both $host games"

	HOST=$side start_bot "$side-guest" $side "${ip[$host]}:7778" --room arena --ticks 20
	finish_bot "$side-guest"
	HOST=$side start_bot "$side-guest" $side "${ip[$host]}:7777" --room "$host's game" --ticks 10
	choose "$host-host" "I am ready"
	finish_bot "$side-guest"
	echo "ok: the $side client plays in both"
done
