#!/bin/bash
# Checks the release that .ci/run has built for every platform, and plays from the .deb outside the checkout.
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

version=$RELEASE_VERSION
arch=$(go env GOARCH)
dist=$BIN/dist
source=$PWD
cd "$WORK"

(cd "$dist" && sha256sum --quiet --check SHA256SUMS)
expect "each archive and package has a checksum" "$(ls "$dist" | grep -vx SHA256SUMS)" "$(awk '{ print $2 }' "$dist/SHA256SUMS" | sort)"
for platform in ${PLATFORMS//\//_}; do
	name=snakewire_${version}_$platform suffix=
	case $platform in
	windows_*) unzip -q "$dist/$name.zip" && suffix=.exe ;;
	*) tar -xf "$dist/$name.tar.gz" ;;
	esac
	for program in snake-{client,server,lab}; do
		built=$(go version -m "$name/$program$suffix" | awk -F= '/GOOS=/ { os = $2 } /GOARCH=/ { arch = $2 } END { print os "_" arch }')
		[[ $built == "$platform" ]] || fail "$name has a $program for '$built'"
	done
	echo "ok: $name"
done

deb=$dist/snakewire_${version}_linux_$arch.deb
dpkg-deb --raw-extract "$deb" root
expect "the package" "snakewire $version $arch" "$(dpkg-deb --show --showformat '${Package} ${Version} ${Architecture}' "$deb")"
expect "an upgrade keeps the config" /etc/snakewire/server.toml "$(cat root/DEBIAN/conffiles)"
for script in postinst prerm postrm; do sh -n root/DEBIAN/$script; done
for program in snake-{client,server,lab}; do
	expect "$program's version" "$program v$version" "$(root/usr/bin/$program --version)"
done

# The unit's own commands run here, with its paths moved into the unpacked package.
unit=snakewire.service
sed -E "s#([= ])(/usr/bin/snake|/etc/snakewire|/var/lib/snakewire)#\1$WORK/root\2#g" root/usr/lib/systemd/system/$unit >$unit
if command -v systemd-analyze >/dev/null; then
	expect "systemd finds no fault in the unit" "" "$(systemd-analyze verify --man=no "$WORK/$unit" 2>&1)"
	systemd-analyze security --offline=true --threshold=20 "$WORK/$unit" | tail -n 1
fi
read -ra start < <(sed -n 's/^ExecStart=//p' $unit)

add_host box
chmod 755 "$WORK"
install -d -o nobody -m 0700 root/var/lib/snakewire
unprivileged=(setpriv --reuid nobody --regid nogroup --clear-groups --no-new-privs env -i)
SERVER_LOG=$WORK/server.log
ip netns exec "$(ns box)" "${unprivileged[@]}" "${start[@]}" >"$SERVER_LOG" 2>&1 &
SERVER_PID=$!
wait_for "the packaged server" server_is_ready

report=$(on box timeout 30 root/usr/bin/snake-client localhost --room arena --bot normal --headless --ticks 40 --json)
expect "the packaged client plays" "40 0 udp" "$(jq -r '"\(.ticks) \(.desyncs) \(.transport)"' <<<"$report")"

rooms() { "${unprivileged[@]}" root/usr/bin/snake-server admin rooms --data "$WORK/root/var/lib/snakewire" --json | jq -r '.[].name'; }
has_room() { rooms | grep -qx "$1"; }
wait_for "admin to list the arena" has_room arena
read -ra reload < <(sed -n 's/^ExecReload=//p' $unit)
printf '[[rooms]]\nname = "league"\nmap = "mine"\n' >>root/etc/snakewire/server.toml
! "${unprivileged[@]}" "${reload[@]}" 2>/dev/null || fail "a reload passed with a map that is missing"
install -D -m 0644 "$source/assets/maps/box.txt" root/var/lib/snakewire/maps/mine.txt
"${unprivileged[@]}" "${reload[@]}"
has_room league || fail "a reload brought no new room"

on box root/usr/bin/snake-client localhost --room league --bot normal --headless --ticks 40 --json >restarted.json &
player=$!
has_player() { "${unprivileged[@]}" root/usr/bin/snake-server admin rooms --data "$WORK/root/var/lib/snakewire" --json | jq -e 'any(.name == "league" and .phase == "playing")' >/dev/null; }
wait_for "a match" has_player
kill -s "$(sed -n 's/^RestartKillSignal=SIG//p' $unit)" $SERVER_PID
wait $SERVER_PID || fail "the server did not suspend cleanly: $(cat "$SERVER_LOG")"
ip netns exec "$(ns box)" "${unprivileged[@]}" "${start[@]}" >"$SERVER_LOG" 2>&1 &
SERVER_PID=$!
wait $player || fail "the player did not come through the restart"
grep -q resumed "$SERVER_LOG" || fail "no room was resumed: $(cat "$SERVER_LOG")"
expect "the unit's restart costs a pause" "1 0" "$(jq -r '"\(.matches) \(.desyncs)"' restarted.json)"
kill -TERM $SERVER_PID
wait $SERVER_PID || fail "the server did not stop cleanly: $(cat "$SERVER_LOG")"
echo "ok: admin, reload, restart and stop"

# The package's scripts, with stubs for all that would change this machine. The unit's main
# process is the program given. They print what they ask of systemd, but for a daemon-reload.
mkdir stubs
for tool in getent install dpkg-statoverride rm; do ln -s /bin/true stubs/$tool; done
printf '#!/bin/sh\ncase "$*" in *MainPID*) echo "$MAIN" ;; *daemon-reload) ;; *) echo "systemctl $*" ;; esac\n' >stubs/systemctl
printf '#!/bin/sh\necho "$1"\n' >stubs/deb-systemd-invoke
chmod +x stubs/systemctl stubs/deb-systemd-invoke
# maintain PID SCRIPT ACTION
maintain() {
	MAIN=$1 unshare --mount sh -ec 'mount -t tmpfs run /run; mkdir -p /run/systemd/system; PATH=$PWD/stubs:$PATH "$@"' - "root/DEBIAN/$2" "$3" | grep -v ' running ' | xargs || true
}
ip netns exec "$(ns box)" "${unprivileged[@]}" "${start[@]}" >"$SERVER_LOG" 2>&1 &
SERVER_PID=$!
wait_for "the packaged server" server_is_ready
expect "an install starts nothing" "" "$(maintain 0 postinst configure)"
expect "an upgrade restarts the server" restart "$(maintain $SERVER_PID postinst configure)"
expect "or stops one that cannot suspend" "stop start" "$(maintain $$ postinst configure 2>/dev/null)"
expect "a removal only stops it" stop "$(maintain $SERVER_PID prerm remove)"
kill $SERVER_PID && wait $SERVER_PID

# What the Dockerfile's image would run, in a root folder with nothing else.
dockerfile() { sed -n "s/^$1 //p" "$source/Dockerfile"; }
install -D root/usr/bin/snake-server image/usr/bin/snake-server
install -d -m 0700 -o "$(dockerfile USER | cut -d: -f1)" "image$(dockerfile VOLUME)"
echo sesame >image/password
contained=(ip netns exec "$(ns box)" env -i "$(dockerfile ENV)" SNAKEWIRE_SERVER_PASSWORD_FILE=/password "$(command -v chroot)" --userspec "$(dockerfile USER)" image)
mapfile -t healthy < <(dockerfile 'HEALTHCHECK .* CMD' | jq -r '.[]')
! "${contained[@]}" "${healthy[@]}" 2>/dev/null || fail "the health check passes with no server"
"${contained[@]}" "$(dockerfile ENTRYPOINT | jq -r '.[]')" >"$SERVER_LOG" 2>&1 &
SERVER_PID=$!
wait_for "the contained server" server_is_ready
wait_for "the health check" "${contained[@]}" "${healthy[@]}" >/dev/null
# The client knows "localhost" by the packaged server's key.
report=$(on box timeout 30 root/usr/bin/snake-client 127.0.0.1 --server-password sesame --room arena --bot normal --headless --ticks 20 --json)
expect "a client plays on the contained server" "20 udp" "$(jq -r '"\(.ticks) \(.transport)"' <<<"$report")"
kill $SERVER_PID && wait $SERVER_PID
[[ -s image/data/scores.db && -s image/data/server.key ]] || fail "the volume lacks the server's data: $(cat "$SERVER_LOG")"

# Unpacked and not installed, which would start a service.
apt-get download -qq prometheus 2>/dev/null || { apt-get update -qq && apt-get download -qq prometheus; }
dpkg-deb --fsys-tarfile prometheus_*.deb | tar -x ./usr/bin/promtool
usr/bin/promtool check rules --lint-fatal root/usr/share/doc/snakewire/alerts.yml
