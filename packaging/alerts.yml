# Alert rules for Prometheus. They assume that the servers are scraped by a job called snakewire.
groups:
  - name: snakewire
    rules:
      - alert: SnakewireDown
        expr: up{job="snakewire"} == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} does not answer."}
      - alert: SnakewireLosingResults
        expr: increase(snakewire_results_lost_total[10m]) > 0
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot save results. Check its disk."}
      - alert: SnakewireOverloaded
        expr: rate(snakewire_busy_seals_total[5m]) / rate(snakewire_seals_total[5m]) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is too small for its players."}
      - alert: SnakewireFault
        expr: increase(snakewire_room_failures_total[1h]) > 0 or increase(snakewire_desyncs_total[1h]) > 10
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has met a bug. Its log has the details."}
      - alert: SnakewireRefusingConnections
        expr: rate(snakewire_refused_connections_total[5m]) > 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is full, or under a flood."}
      - alert: SnakewirePasswordGuessing
        expr: increase(snakewire_wrong_passwords_total[10m]) > 100
        labels: {severity: warning}
        annotations: {summary: "Someone is guessing passwords on {{ $labels.instance }}."}
      - alert: SnakewireOutOfFleet
        expr: snakewire_fleet_joined == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} cannot reach NATS."}
