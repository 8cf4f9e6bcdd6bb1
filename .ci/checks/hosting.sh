#!/bin/bash
# A real server meets a full disk, kill -9, another user, its signals, a new certificate and
# fail2ban, and is restored from a backup. It needs root.
# shellcheck source=.ci/lib.sh
source .ci/lib.sh

add_host box
disk=$WORK/disk data=$WORK/disk/data config=$WORK/server.toml
chmod 755 "$WORK"
mkdir "$disk"
mount -t tmpfs -o size=1m tmpfs "$disk"
trap 'umount -l "$disk"; clean_up 2>/dev/null' EXIT

cat >"$config" <<'TOML'
metrics = "127.0.0.1:9777"
ssh = "127.0.0.1:2222"
[[rooms]]
name = "sprint"
mode = "arena"
tick = "40ms"
bots = 0
time_limit = "2s"
TOML

admin() { "$BIN/snake-server" admin --data "$data" "$@"; }
logged() { grep -q "$1" "$SERVER_LOG"; }
counted() { on box curl -s 127.0.0.1:9777/metrics | grep -q "^snakewire_$1 [1-9]"; }
# The later --data wins over the one that serve gives.
start() { serve box --config "$config" --data "$data"; }

# play NAME has a bot with a key of its own play until it is stopped.
play() {
	ip netns exec "$(ns box)" env HOME="$WORK/$1" XDG_CONFIG_HOME= XDG_DATA_HOME= XDG_STATE_HOME= \
		"$BIN/snake-client" 127.0.0.1 --room sprint --name "$1" --bot easy --headless --ticks 5000 --json >/dev/null 2>&1 &
	players+=($!)
}

start
# A new store has two free pages, in which a small result would fit.
two_pages=$((2 * $(getconf PAGESIZE)))
fallocate --punch-hole --offset "$two_pages" --length "$two_pages" "$data/scores.db"
cat /dev/zero >"$disk/filler" 2>/dev/null || true
players=()
play ada
play '=bob'
wait_for "a result that the full disk refuses" counted results_lost_total
wait_for "a warning" logged 'scores are not being kept'
expect "nothing is shown that is not on disk" '[]' "$(admin scores --json)"
expect "the game goes on" 2 "$(admin rooms --json | jq '.[0].players')"

rm "$disk/filler"
sleep 9 # an open room shows its results for a while
wait_for "a result on disk" counted results_saved_total
admin ban 203.0.113.7 >/dev/null
before=$(admin scores --csv)
kill -KILL "$SERVER_PID" "${players[@]}"
wait "$SERVER_PID" "${players[@]}" 2>/dev/null || true
start
expect "scores outlast kill -9" "$before" "$(admin scores --csv)"
expect "a name is not a formula" 1 "$(grep -c ",'=bob," <<<"$before")"
expect "a ban outlasts kill -9" 203.0.113.7/32 "$(admin bans --json | jq -r '.[].addresses')"

chmod 755 "$data"
cp "$BIN/snake-server" "$WORK/"
refusal=$(setpriv --reuid=65534 --regid=65534 --clear-groups "$WORK/snake-server" admin --data "$data" rooms 2>&1) && fail "another user got in"
expect "another user is told why" 1 "$(grep -c 'only the user who runs the server' <<<"$refusal")"

echo 'seats = 99' >>"$config"
kill -HUP "$SERVER_PID"
wait_for "a failed reload" logged 'server.toml:9: seats'
sed -i 's/99/5/' "$config"
kill -HUP "$SERVER_PID"
wait_for "a reload" logged msg=reloaded
expect "SIGHUP reloads" 5 "$(admin rooms --json | jq '.[0].seats')"

# certify NAME gives the server a new key, which a test authority certifies for that address.
openssl req -x509 -newkey ed25519 -nodes -subj /CN=authority -keyout "$WORK/ca.key" -out "$WORK/ca.pem" 2>/dev/null
certify() {
	openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=snakewire -addext "subjectAltName=IP:$1" \
		-CA "$WORK/ca.pem" -CAkey "$WORK/ca.key" -keyout "$data/key.pem" -out "$data/cert.pem" 2>/dev/null
	admin reload >/dev/null
}
visit() {
	ip netns exec "$(ns box)" env HOME="$WORK/ada" XDG_CONFIG_HOME= XDG_DATA_HOME= XDG_STATE_HOME= SSL_CERT_FILE="$WORK/ca.pem" \
		"$BIN/snake-client" 127.0.0.1 --name ada --bot easy --headless --ticks 1 2>&1
}
known=$WORK/ada/.local/share/snakewire/known_servers
first=$(cat "$known")
certify 127.0.0.1
visit >/dev/null || fail "a renewed certificate raised an alarm"
[[ $(cat "$known") != "$first" ]] || fail "the reload kept the old key, or the client did"
echo "ok: a reload takes up a renewed certificate, and a player accepts it"
certify 192.0.2.1
expect "a certificate for another name raises the alarm" 1 "$(visit | grep -c 'has changed')"

kill -TERM "$SERVER_PID"
wait "$SERVER_PID" || fail "SIGTERM gave status $?"
echo "ok: SIGTERM"

# The steps of docs/hosting.md, into an empty folder.
rm "$data"/{cert,key}.pem "$known"
mkdir "$data/maps" "$WORK/backup"
cp assets/maps/box.txt "$data/maps/mine.txt"
start
state() { grep -o 'key=SHA256:.*' "$SERVER_LOG" && admin scores && admin bans && "$BIN/snake-server" check "$config" --data "$data"; }
before=$(state)
admin backup "$WORK/scores.db" >/dev/null
cp -R "$data"/{server.key,ssh_host_key,maps} "$WORK/backup"
kill "$SERVER_PID" && wait "$SERVER_PID"
rm -r "${data:?}"/*
cp -R "$WORK/backup/." "$WORK/scores.db" "$data"
start
expect "a backup restores both keys, the maps, the scores and the bans" "$before" "$(state)"

# Unpacked and not installed, which would start a service.
(cd "$WORK" && { apt-get download -qq fail2ban || { apt-get update -qq && apt-get download -qq fail2ban; }; } 2>/dev/null && dpkg-deb -x fail2ban_*.deb fail2ban)
for format in text json; do
	printf 'password = "sesame"\nlog.format = "%s"\n' "$format" >"$config"
	admin reload >/dev/null
	! SNAKEWIRE_SERVER_PASSWORD=guess visit >/dev/null || fail "a wrong password got in"
done
kill "$SERVER_PID" && wait "$SERVER_PID"
expect "fail2ban finds a wrong password in each format" $'127.0.0.1\n127.0.0.1' "$(PYTHONPATH=$WORK/fail2ban/usr/lib/python3/dist-packages \
	/usr/bin/python3 "$WORK/fail2ban/usr/bin/fail2ban-regex" -c "$WORK/fail2ban/etc/fail2ban" -o ip "$SERVER_LOG" "$PWD/packaging/fail2ban.conf")"
