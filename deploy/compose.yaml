# The Procfile's processes with nginx, PostgreSQL and Redis. docs/running/deploying.md has the steps.
name: wallpass

x-wallpass: &wallpass
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    WALLPASS_PUBLIC_URL: ${WALLPASS_PUBLIC_URL:?Set it in deploy/.env}
    DATABASE_URL: postgres://wallpass:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/wallpass
    REDIS_URL: redis://redis:6379/0
  env_file: [.env]
  volumes: ["data:/data"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

x-web: &web
  <<: *wallpass
  command: serve --host 0.0.0.0 --port 8000 --metrics-host 0.0.0.0 --metrics-port 9100
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
    interval: 10s
    start_period: 2m

services:
  web1: *web
  web2: *web
  master:
    <<: *wallpass
    command: worker master
  reviews:
    <<: *wallpass
    command: worker reviews
  hints:
    <<: *wallpass
    command: worker hints
  puzzles:
    <<: *wallpass
    command: worker puzzles
  notices:
    <<: *wallpass
    command: worker notices

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
      - ./acme:/var/www/html:ro
    configs:
      - source: servers
        target: /etc/nginx/wallpass-servers.conf
    depends_on:
      web1: {condition: service_healthy}
      web2: {condition: service_healthy}

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: wallpass
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wallpass]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

configs:
  servers:
    # A container may come back at another address, so nginx keeps asking Docker's name server.
    # The web processes listen on IPv4 only.
    content: |
      resolver 127.0.0.11 valid=2s ipv6=off;
      server web1:8000 resolve fail_timeout=2s;
      server web2:8000 resolve fail_timeout=2s;

networks:
  # Without IPv6 here, Docker relays IPv6 visitors from one address, and they share its limits.
  default:
    enable_ipv6: true

volumes:
  data:
  postgres:
