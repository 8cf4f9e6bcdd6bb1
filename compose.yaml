# See docs/containers.md.
services:
  snakewire:
    build: .
    restart: unless-stopped
    ports:
      - 7777:7777/tcp
      - 7777:7777/udp
    volumes:
      - data:/data
    environment:
      SNAKEWIRE_SERVER_NAME: Snakewire
      SNAKEWIRE_SERVER_DRAIN: 60s
      # SNAKEWIRE_SERVER_PASSWORD_FILE: /run/secrets/password
    # secrets: [password]
    # Longer than the drain, or the server is killed while rounds finish.
    stop_grace_period: 75s
    ulimits:
      nofile: 65536
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:

# secrets:
#   password:
#     file: secrets/password
