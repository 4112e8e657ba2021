# docker compose up -d               on the CPU
# docker compose up -d fenlens-gpu   on an NVIDIA card instead
services:
  fenlens: &fenlens
    build:
      context: .
      target: cpu
    env_file:
      - path: .env
        required: false
    # These describe the inside of the container, whatever .env says.
    environment:
      HOST: 0.0.0.0
      PORT: '8080'
      FENLENS_DATA_DIR: /data
      FENLENS_STOCKFISH: /usr/games/stockfish
    ports:
      - 127.0.0.1:${PORT:-8080}:8080
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 70s

  fenlens-gpu:
    <<: *fenlens
    profiles: [gpu]
    build:
      context: .
      target: gpu
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

volumes:
  data:
