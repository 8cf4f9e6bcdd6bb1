version: "2"

run:
  tests: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, nolintlint, unconvert, wastedassign]

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true

    # The import graph of docs/architecture.md. A name that ends in $ is one package.
    depguard:
      rules:
        pure:
          list-mode: strict
          files:
            - "**/game/*.go"
            - "**/tick/*.go"
            - "**/lobby/*.go"
            - "**/netproto/*.go"
            - "**/bots/*.go"
            - "**/assets/*.go"
            - "**/internal/client/player/**"
            - "**/internal/cup/*.go"
            - "**/internal/mapfit/*.go"
            - "**/internal/format/invite/*.go"
            - "**/internal/format/mapfile/*.go"
            - "**/internal/format/text/*.go"
            - "**/internal/format/tomlfile/*.go"
            - "**/internal/lab/sim/*.go"
            - "**/internal/party/*.go"
            - "**/internal/server/host/**"
            - "**/internal/server/ledger/*.go"
            - "**/internal/solo/**"
            - "**/internal/steer/**"
            - "**/internal/sys/deadline/*.go"
            - "**/internal/transport/connlimit/*.go"
            - "**/internal/transport/feature/*.go"
            - "**/internal/transport/sender/*.go"
            - "!$test"
          allow:
            - bufio
            - bytes
            - cmp
            - container/
            - crypto/sha256
            - crypto/subtle
            - embed
            - encoding
            - errors
            - fmt
            - github.com/BurntSushi/toml
            - github.com/dchest/siphash
            - hash
            - io$
            - io/fs
            - iter
            - maps
            - math$
            - math/bits
            - math/rand/v2
            - net/netip
            - path$
            - reflect
            - regexp
            - runtime/debug
            - slices
            - sort
            - strconv
            - strings
            - sync$ # for OnceValue and Pool
            - time
            - unicode
            - github.com/rivo/uniseg
            - golang.org/x/text
            - golang.org/x/time/rate
            - github.com/snakewire/snakewire/assets
            - github.com/snakewire/snakewire/bots
            - github.com/snakewire/snakewire/game
            - github.com/snakewire/snakewire/lobby
            - github.com/snakewire/snakewire/netproto
            - github.com/snakewire/snakewire/tick
            - github.com/snakewire/snakewire/internal/transport/sender
            - github.com/snakewire/snakewire/internal/server/ledger
            - github.com/snakewire/snakewire/internal/server/host
            - github.com/snakewire/snakewire/internal/format/invite
            - github.com/snakewire/snakewire/internal/format/mapfile
            - github.com/snakewire/snakewire/internal/client/player
            - github.com/snakewire/snakewire/internal/format/text
            - github.com/snakewire/snakewire/internal/format/tomlfile
            - github.com/snakewire/snakewire/internal/solo
            - github.com/snakewire/snakewire/internal/steer
            - github.com/snakewire/snakewire/internal/party
            - github.com/snakewire/snakewire/internal/cup
            - github.com/snakewire/snakewire/internal/mapfit
            - github.com/snakewire/snakewire/internal/sys/deadline
            - github.com/snakewire/snakewire/internal/transport/connlimit
            - github.com/snakewire/snakewire/internal/transport/feature
        game:
          list-mode: lax
          files: ["**/game/*.go", "!$test"]
          deny:
            - { pkg: github.com/snakewire/snakewire, desc: the rules import nothing of ours }
        on-game-alone:
          list-mode: lax
          files: ["**/tick/*.go", "**/bots/*.go", "**/internal/steer/**", "!$test"]
          allow: [github.com/snakewire/snakewire/game, github.com/snakewire/snakewire/internal/steer]
          deny:
            - { pkg: github.com/snakewire/snakewire, desc: tick and bots know only the rules }
        below-the-cores:
          list-mode: lax
          files: ["**/lobby/*.go", "**/netproto/*.go", "**/assets/*.go", "**/internal/transport/sender/*.go", "!$test"]
          deny:
            - { pkg: github.com/snakewire/snakewire/internal/server/host, desc: the cores build on this package }
            - { pkg: github.com/snakewire/snakewire/internal/client/player, desc: the cores build on this package }
        server-side:
          list-mode: lax
          files: ["**/internal/server/host/**", "**/internal/server/fleet/*.go", "**/internal/server/*.go", "!$test"]
          deny:
            - { pkg: github.com/snakewire/snakewire/internal/client, desc: the two sides meet only on the wire }
        client-side:
          list-mode: lax
          files: ["**/internal/client/player/**", "**/internal/client/*.go", "!$test"]
          deny:
            - { pkg: github.com/snakewire/snakewire/internal/server, desc: the two sides meet only on the wire }
        rooms:
          list-mode: lax
          files: ["**/host/room/*.go", "**/host/match/*.go", "!$test"]
          deny:
            - { pkg: net/netip, desc: a room knows no addresses }
            - { pkg: github.com/snakewire/snakewire/internal/server/ledger, desc: a room knows no ratings or bans }
            - { pkg: github.com/snakewire/snakewire/internal/server/host/access, desc: a room is told what is allowed }
            - { pkg: github.com/snakewire/snakewire/internal/server/host/fleetview, desc: a room knows no other servers }
        preferences:
          list-mode: lax
          files: ["**/internal/client/prefs/*.go", "!$test"]
          deny:
            - { pkg: github.com/snakewire/snakewire/internal/ui, desc: the screens build on this package }
        outside-the-lab:
          list-mode: lax
          files: ["$all", "!$test", "!**/internal/lab/**", "!**/cmd/snake-lab/*.go", "!**/tools/**"]
          deny:
            - { pkg: github.com/snakewire/snakewire/internal/lab, desc: nothing that a player or a host runs imports the lab }
        screens:
          list-mode: lax
          files: ["**/internal/ui/**", "!$test"]
          deny:
            - { pkg: github.com/snakewire/snakewire/netproto, desc: a screen reads a View and knows no wire message }
        shipped:
          list-mode: lax
          files: ["$all", "!$test"]
          deny:
            - { pkg: github.com/nats-io/nats-server, desc: the NATS server is embedded in tests only }

    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$
          msg: a pure package takes the time as an argument
        - pattern: ^rate\.Limiter\.(Allow|Reserve|Tokens|Wait|WaitN|SetLimit|SetBurst)$
          msg: this reads the clock; use the form that takes the time
        - pattern: ^rand\.(N|Int|IntN|Int32N?|Int64N?|UintN?|Uint32N?|Uint64N?|Float32|Float64|ExpFloat64|NormFloat64|Perm|Shuffle)$
          msg: a pure package takes its randomness as an argument
        - pattern: ^(fmt\.Print(f|ln)?|print|println)$
          msg: a pure package returns its effects
        - pattern: ^sync\.(WaitGroup|Mutex|RWMutex|Cond)$
          msg: a pure package has no goroutines

  exclusions:
    rules:
      - linters: [forbidigo]
        path-except: ^(game|tick|lobby|netproto|bots|assets|internal/(solo|steer|sys/deadline|client/player|format/(invite|mapfile|text|tomlfile)|lab/sim|party|cup|mapfit|server/(host|ledger)|transport/(connlimit|feature|sender)))/
      - linters: [forbidigo]
        path: _test\.go$
