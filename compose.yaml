# First time: `docker compose run --rm ttr` asks for the token. From then on: `docker compose up -d`.
name: ttr

services:
  ttr:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
    volumes:
      - games:/data
    stop_grace_period: 20s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  games:
