#!/bin/bash
# A server is upgraded. The new one takes the old one's config, maps and data folder, and has the
# same settings, keys, scores and bans.
# shellcheck source=.ci/compat.sh
source .ci/compat.sh

export SNAKEWIRE_SERVER_PASSWORD=sesame
mkdir -p "$WORK/site/maps" "$WORK/more-maps"

# The release's example with every key set, and its sample rooms. Each limit gets a value of its own.
"${bin[old]}/snake-server" example | sed -E 's/^#([a-z])/\1/; /^# \[\[rooms\]\]/,$ s/^# ?//' >"$WORK/example.toml"
awk '/^\[/ { table = $1 } table == "[limits]" && $2 == "=" { $3 += NR } { print }' "$WORK/example.toml" | sed -E '
	1,/^\[log\]/ {
		s/^name = .*/name = "Old Town"/
		s/^motd = .*/motd = "Mind the walls"/
		s/^password = .*/password = "sesame"/
		s/^listen = .*/listen = "127.0.0.1:7001"/
		s/^metrics = .*/metrics = "127.0.0.1:9777"/
		s/^ssh = .*/ssh = "127.0.0.1:2222"/
		s/^data = .*/data = "site"/
		s/^maps = .*/maps = "more-maps"/
		s/^lan = .*/lan = true/
		s/^tick = .*/tick = "70ms"/
		s/^pace = .*/pace = "brisk"/
		s/^bots = .*/bots = 3/
		s/^drain = .*/drain = "1s"/
	}
	s/^format = .*/format = "json"/
	s/^level = .*/level = "debug"/' >"$WORK/server.toml"
cat >>"$WORK/server.toml" <<TOML
$SPRINT_ROOM
map = "Back yard"

[[rooms]]
name = "shed"
map = "shed"
teams = 2
rounds = 5
wrap = true
hunger = true
food = "scarce"
bot_level = "hard"
TOML
cat >"$WORK/site/maps/yard.txt" <<'MAP'
version: 1
name: Back yard
players: 3
author: Ada
description: Two gates and a short cut.
##########..##########
#....................#
#..@......##......A..#
..........##..........
#..a......##......@..#
#....................#
##########..##########
MAP
# As an editor on Windows saves it, with the other marks for wall, floor and spawn.
printf '%s\r\n' 'format: 1' '████████████' '█1·······b·█' '█··········█' '█    ██    █' '█·b·······2█' '████████████' |
	iconv -f UTF-8 -t UTF-16 >"$WORK/more-maps/shed.map"

# settings SIDE prints what that side reads from the files, one phrase a line.
settings() {
	(cd "$WORK" && env -u SNAKEWIRE_SERVER_PASSWORD HOME="$WORK" SNAKEWIRE_SERVER_LIMITS_ROOMS=1234 "${bin[$1]}/snake-server" check \
		example.toml server.toml site/maps/yard.txt more-maps/shed.map "$RELEASED"/assets/maps/*.txt) |
		awk -F ', ' '{ sub(/with [0-9]+ maps/, "with maps"); for (i = 1; i <= NF; i++) print $1 ": " $i }'
}
old=$(settings old)
new=$(settings new) || fail "the new server refuses the old one's config or maps"
includes "configs and maps read the same" "$old" "$new"

# stored prints what the running server has from its data folder.
stored() {
	local list
	for list in scores bans rooms; do admin site $list --json | json_values | sed "s/^/$list /"; done
	grep '^{' "$WORK/site.log" | jq -r 'select(.key) | "\(.msg) with the key \(.key)"'
}

start_server site old --config "$WORK/server.toml"
for player in ada bob; do start_bot $player old 127.0.0.1:7001 --room sprint; done
wait_for "a win" admin_lists site scores 'any(.wins > 0)'
admin site mute ada --for 24h --reason "too loud" >/dev/null
for player in ada bob; do stop_bot $player; done
admin site ban "$(admin site scores --json | jq -r '.[] | select(.name == "bob") | .player')" --reason "went backwards" >/dev/null
admin site ban 203.0.113.0/24 --for 48h >/dev/null
admin site ban 198.51.100.7 >/dev/null
admin site unban 198.51.100.7 >/dev/null
stop_server site

start_server site old --config "$WORK/server.toml"
before=$(stored)
admin site backup "$WORK/backup.db" >/dev/null
stop_server site

start_server site new --config "$WORK/server.toml"
includes "scores, bans, rooms and keys are the same" "$before" "$(stored)"
expect "a lifted ban stays lifted" 3 "$(admin site bans --json | jq length)"
expect "the new server warns of nothing" "" "$(grep -E '"level":"(WARN|ERROR)"' "$WORK/site.log" | grep -v 'limit on open files')"

refusal=$(client bob old 127.0.0.1:7001 --headless --ticks 1 2>&1) && fail "a banned player got in"
[[ $refusal == *"went backwards"* ]] || fail "a banned player was told: $refusal"
echo "ok: a ban is in force"

open_screen ada old 127.0.0.1:7001
see ada "Mind the walls"
choose ada Leaderboard
see ada bob
close_screen ada
echo "ok: the old client knows the server's key, and shows its message and leaderboard"
stop_server site

cp "$WORK/backup.db" "$WORK/site/scores.db"
start_server site new --config "$WORK/server.toml"
includes "a backup is restored" "$before" "$(stored)"
