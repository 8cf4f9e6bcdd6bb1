FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X github.com/snakewire/snakewire/internal/sys/cli.release=$VERSION" -o /out/bin/ ./cmd/snake-server
RUN install -d -m 0700 /out/data

FROM scratch
COPY --from=build /out/bin/snake-server /usr/bin/snake-server
# For a NATS with TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV SNAKEWIRE_SERVER_DATA=/data
EXPOSE 7777/tcp 7777/udp
# The answer needs the lock that every tick takes.
HEALTHCHECK --interval=30s --timeout=10s CMD ["/usr/bin/snake-server", "admin", "rooms"]
ENTRYPOINT ["/usr/bin/snake-server"]
