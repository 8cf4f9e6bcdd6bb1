# scripts/release.sh sets the variables.
name: snakewire
version: ${VERSION}
arch: ${ARCH}
section: games
maintainer: The Snakewire authors
license: MIT
description: |-
  multiplayer snake for the terminal
  The client, the server with a systemd unit, and a tool for measurements.
depends:
  - passwd
  - init-system-helpers
umask: 0o022
contents:
  - {src: "${STAGE}/snake-client", dst: /usr/bin/snake-client, expand: true}
  - {src: "${STAGE}/snake-server", dst: /usr/bin/snake-server, expand: true}
  - {src: "${STAGE}/snake-lab", dst: /usr/bin/snake-lab, expand: true}
  - {src: "${STAGE}/server.toml", dst: /etc/snakewire/server.toml, type: config|noreplace, expand: true}
  - {src: "${STAGE}/docs", dst: /usr/share/doc/snakewire/docs, type: tree, expand: true}
  - {src: "${STAGE}/THIRD-PARTY.txt", dst: /usr/share/doc/snakewire/THIRD-PARTY.txt, expand: true}
  - {src: LICENSE, dst: /usr/share/doc/snakewire/copyright}
  - {src: packaging/alerts.yml, dst: /usr/share/doc/snakewire/alerts.yml}
  - {src: packaging/fail2ban.conf, dst: /usr/share/doc/snakewire/fail2ban.conf}
  - {src: packaging/snakewire.service, dst: /usr/lib/systemd/system/snakewire.service}
scripts:
  postinstall: packaging/postinst
  preremove: packaging/prerm
  postremove: packaging/postrm
