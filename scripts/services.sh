# A throwaway Postgres and Redis on loopback, gone when the calling script ends.
# shellcheck shell=bash

free_port() { python -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'; }

# Postgres refuses to run as root.
as_postgres() { if [ "$(id -u)" -eq 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi; }

stop_services() {
  [ -z "${REDIS_PID:-}" ] || kill "$REDIS_PID" 2>/dev/null || true
  as_postgres "$POSTGRES_BIN/pg_ctl" -D "$SCRATCH/postgres" -m immediate stop >/dev/null 2>&1 || true
  rm -rf "$SCRATCH"
}

# Sets POSTGRES_ADDRESS and REDIS_ADDRESS.
start_services() {
  local port
  POSTGRES_BIN=$({ ls -d /usr/lib/postgresql/*/bin 2>/dev/null || dirname "$(command -v initdb)"; } | sort -V | tail -n 1)
  SCRATCH=$(mktemp -d /tmp/resumide-services.XXXXXX)
  trap stop_services EXIT
  [ "$(id -u)" -ne 0 ] || chown postgres "$SCRATCH"

  port=$(free_port)
  as_postgres "$POSTGRES_BIN/initdb" -D "$SCRATCH/postgres" -U resumide -A trust -E UTF8 --no-locale --no-sync >/dev/null
  as_postgres "$POSTGRES_BIN/pg_ctl" -D "$SCRATCH/postgres" -l "$SCRATCH/postgres.log" --wait start \
    -o "-h 127.0.0.1 -p $port -k $SCRATCH -c fsync=off -c full_page_writes=off" >/dev/null
  POSTGRES_ADDRESS="postgres://resumide@127.0.0.1:$port/postgres"

  port=$(free_port)
  redis-server --bind 127.0.0.1 --port "$port" --dir "$SCRATCH" --save "" >/dev/null &
  REDIS_PID=$!
  REDIS_ADDRESS="redis://127.0.0.1:$port/0"
}
