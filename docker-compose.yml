# Go Boom on the internet. docs/running.md has the steps.
name: goboom

x-logging: &logging
  driver: local # which rotates its files

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  volumes: ["data:/data"]
  networks: [back]
  extra_hosts: ["redis:172.29.61.2"] # no timeout covers a search for the name of one that is down
  logging: *logging
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  environment:
    GOBOOM_PRODUCTION: "true"
    GOBOOM_PUBLIC_URL: ${GOBOOM_PUBLIC_URL:?set it in .env to the https address of the site}
    SECRET_KEY: ${SECRET_KEY:?set it in .env to the output of openssl rand -hex 32}
    DATABASE_URL: postgresql://goboom:${POSTGRES_PASSWORD:?set it in .env to the output of openssl rand -hex 16}@postgres:5432/goboom
    REDIS_URL: redis://redis:6379/0
    GOBOOM_TRUSTED_PROXIES: 172.29.60.2
    GOBOOM_PROXY_PROBES: "true"
    EMAIL_URL: ${EMAIL_URL:-}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}
    GOBOOM_PUSH_SERVICES: ${GOBOOM_PUSH_SERVICES:-}
    GOBOOM_METRICS_TOKEN: ${GOBOOM_METRICS_TOKEN:-}
    GOBOOM_LIMITS_FACTOR: ${GOBOOM_LIMITS_FACTOR:-}
    GOBOOM_PACE: ${GOBOOM_PACE:-}
    GOBOOM_REVIEWS_AT_ONCE: ${GOBOOM_REVIEWS_AT_ONCE:-}

x-web: &web
  <<: *app
  command: [goboom, serve, --host, 0.0.0.0, --port, "8000"]
  # Only here does it share a network with the proxy, so that is the address it hears from.
  networks: [front, back]
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    timeout: 5s
    start_period: 30s

x-queue-check: &queue-check
  interval: 60s
  timeout: 20s
  start_period: 60s

services:
  web1: *web
  web2: *web

  turns:
    <<: *app
    command: [goboom, worker, --queue, turns, --concurrency, "2"]
    healthcheck: { <<: *queue-check, test: [CMD, goboom, health, turns] }

  slow:
    <<: *app
    command: [goboom, worker, --queue, slow, --concurrency, "3"]
    healthcheck: { <<: *queue-check, test: [CMD, goboom, health, slow] }

  beat:
    <<: *app
    command: [goboom, beat]
    # A queue is well only while beat's tasks come down it.
    healthcheck: { <<: *queue-check, test: [CMD, goboom, health, turns] }

  migrate:
    <<: *app
    command: [goboom, migrate, --noinput]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: goboom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to the output of openssl rand -hex 16}
      PGDATA: /data # since the image's own place differs from version 18 on
    volumes: ["postgres:/data"]
    networks: [back]
    logging: *logging
    # Terse, or its errors would quote rows, with their cards.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, goboom]
      interval: 5s
      retries: 12

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that needs saving
    networks:
      back: { ipv4_address: 172.29.61.2 }
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    # Given a slash at the end of the address, Caddy would serve the home page and no other.
    command:
      [sh, -c, 'GOBOOM_PUBLIC_URL=$${GOBOOM_PUBLIC_URL%/} exec "$$@"', sh,
       caddy, run, --config, /etc/caddy/Caddyfile, --adapter, caddyfile]
    # Over IPv6, Docker would give all visitors one address, and so one share of each limit.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    environment:
      GOBOOM_PUBLIC_URL: ${GOBOOM_PUBLIC_URL:?set it in .env to the https address of the site}
      GOBOOM_WEB: web1:8000 web2:8000
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    networks:
      front: { ipv4_address: 172.29.60.2 }
    logging: *logging
    depends_on: [web1, web2]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 30s

# Docker hands out only the upper half of each, so the fixed addresses stay free.
networks:
  front:
    ipam:
      config: [{ subnet: 172.29.60.0/24, ip_range: 172.29.60.128/25 }]
  back:
    ipam:
      config: [{ subnet: 172.29.61.0/24, ip_range: 172.29.61.128/25 }]

volumes:
  data:
  postgres:
  caddy:
