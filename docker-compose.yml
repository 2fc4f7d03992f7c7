# Neo4j for relgraph, in place of the one that it runs itself. See docs/server.md.
services:
  # The image's NEO4J_AUTH cannot hold a "/", and a password that it refuses would restart the
  # server for ever. This takes any character, and fails once.
  password:
    image: &image neo4j:5.26.30-community
    restart: "no"
    command:
      - neo4j-admin
      - dbms
      - set-initial-password
      - --
      - "${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 or more characters}"
    volumes:
      - graph:/data

  neo4j:
    image: *image
    restart: unless-stopped
    depends_on:
      password:
        condition: service_completed_successfully
    ports:
      - "127.0.0.1:${NEO4J_HTTP_PORT:-7474}:7474"
      - "127.0.0.1:${NEO4J_BOLT_PORT:-7687}:7687"
    environment:
      NEO4J_server_bolt_advertised__address: "127.0.0.1:${NEO4J_BOLT_PORT:-7687}"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      # Keeps Browser from asking outside hosts for scripts and fonts.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none';
        connect-src 'self' data: blob: ws://127.0.0.1:${NEO4J_BOLT_PORT:-7687}
        ws://localhost:${NEO4J_BOLT_PORT:-7687}
    volumes:
      - graph:/data
    healthcheck:
      # Over HTTP, because cypher-shell would show the password in the process list.
      test: ["CMD", "wget", "--quiet", "--output-document=/dev/null", "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 30s

volumes:
  graph:
