# Two shard processes on PostgreSQL. Set POSTGRES_PASSWORD in .env, then:
#   docker compose --file compose.shards.yaml up --build --detach
x-settings: &settings
  DATABASE_URL: postgresql://fudgebot:${POSTGRES_PASSWORD:?set it in .env}@postgres/fudgebot
  SHARD_COUNT: "2"

x-shard: &shard
  extends:
    file: compose.yaml
    service: bot
  depends_on:
    postgres:
      condition: service_healthy

services:
  shard-0:
    <<: *shard
    environment:
      <<: *settings
      SHARD_IDS: "0"

  shard-1:
    <<: *shard
    environment:
      <<: *settings
      SHARD_IDS: "1"

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: fudgebot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fudgebot]
      interval: 5s
      retries: 20

volumes:
  data:
  postgres:
