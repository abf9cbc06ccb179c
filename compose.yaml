# One process on SQLite, which is all that most installations need:
#   docker compose up --build --detach
services:
  bot:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    # The bot gives the commands under way up to 20 seconds.
    stop_grace_period: 30s
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    logging:
      driver: local

volumes:
  data:
