# A whole site on one machine. Its settings are in `.env`, beside this file: see docs/guides/hosts.md.
name: cardsite

x-service: &service
  restart: unless-stopped
  logging: {driver: local}  # which rotates

x-cardsite: &cardsite
  <<: *service
  build: ..
  init: true
  env_file: .env
  environment:
    CARDSITE_PROXIES: "1"
    DATABASE_URL: postgres://cardsite@database/cardsite
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    CELERY_BROKER_URL: redis://broker:6379/0
  depends_on:
    migrate: {condition: service_completed_successfully}
    broker: {condition: service_healthy}

x-without-pages: &without-pages
  <<: *cardsite
  healthcheck: {disable: true}

services:
  database:
    <<: *service
    image: postgres:15
    shm_size: 256mb
    environment:
      POSTGRES_USER: cardsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, which it does not yet listen on while it first sets itself up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cardsite]
      interval: 5s
      start_period: 1m

  broker:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""]  # it only wakes workers, so it need keep nothing
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *without-pages
    command: [cardsite, migrate]
    restart: "no"
    depends_on:
      database: {condition: service_healthy}

  web:
    <<: *cardsite
    command: [cardsite, serve, --only, web, --host, 0.0.0.0]
    volumes: [home:/data]

  scheduler:
    <<: *without-pages
    command: [cardsite, serve, --only, scheduler]

  live:
    <<: *without-pages
    command: [cardsite, work, --queue, live]

  bulk:
    <<: *without-pages
    command: [cardsite, work, --workers, "${WORKERS:-1}"]
    cpu_shares: 256  # of the others' 1024

  proxy:
    <<: *service
    image: caddy:2
    environment:
      SITE: ${CARDSITE_URL:?set it in .env}
      UPSTREAM: web:8000
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

volumes:
  certificates:
  database:
  home:
