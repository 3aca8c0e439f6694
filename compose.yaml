services:
  parlour:
    build: .
    env_file: .env
    environment: # these win over .env, which may also serve a run outside Docker
      PARLOUR_DB: /data/parlour.db
      PARLOUR_METRICS_PORT: "9464"
      PARLOUR_METRICS_HOST: 0.0.0.0
    # To read /metrics from the host:
    # ports: ["127.0.0.1:9464:9464"]
    volumes:
      - data:/data
    # Parlour paces its own gateway logins, so a crash loop cannot use up the day's.
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
