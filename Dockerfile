# docker build -t fenlens .                    the CPU image
# docker build -t fenlens:gpu --target gpu .   the CUDA image

FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY tsconfig.json tsconfig.build.json LICENSE NOTICE.md ./
COPY src src
COPY model model
# onnxruntime-node carries every platform's binaries.
RUN npm run build \
    && npm prune --omit=dev --ignore-scripts \
    && rm -rf src node_modules/onnxruntime-node/bin/*/darwin node_modules/onnxruntime-node/bin/*/win32

# tfjs-node-gpu 4.22 was written for Node 22 and earlier. Its install script downloads libtensorflow 2.9.
FROM node:22-bookworm-slim AS gpu-node

# libtensorflow 2.9 needs CUDA 11 and cuDNN 8.
FROM nvidia/cuda:11.8.0-cudnn8-runtime-ubuntu22.04 AS gpu-base
COPY --from=gpu-node /usr/local/bin /usr/local/bin
COPY --from=gpu-node /usr/local/include/node /usr/local/include/node
COPY --from=gpu-node /usr/local/lib/node_modules /usr/local/lib/node_modules

FROM gpu-base AS gpu-binding
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates g++ make python3
WORKDIR /opt/tensorflow
RUN npm install --prefix . @tensorflow/tfjs-node-gpu@4.22.0 \
    && test -f node_modules/@tensorflow/tfjs-node-gpu/lib/napi-v8/tfjs_binding.node

FROM gpu-base AS gpu
RUN apt-get update \
    && apt-get install -y --no-install-recommends stockfish \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home node \
    && install -d -o node -g node /data
COPY --from=gpu-binding /opt/tensorflow /opt/tensorflow
COPY --from=build /app /app
ENV NODE_PATH=/opt/tensorflow/node_modules FENLENS_ENGINE=tfjs FENLENS_DEVICE=gpu
ENV NODE_ENV=production HOST=0.0.0.0 PORT=8080 FENLENS_DATA_DIR=/data FENLENS_STOCKFISH=/usr/games/stockfish
USER node
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=10m CMD ["node", "/app/dist/cli/main.js", "health"]
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["serve"]

# Last, so that it is the default target.
FROM node:22-bookworm-slim AS cpu
RUN apt-get update \
    && apt-get install -y --no-install-recommends stockfish \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o node -g node /data
COPY --from=build /app /app
ENV NODE_ENV=production HOST=0.0.0.0 PORT=8080 FENLENS_DATA_DIR=/data FENLENS_STOCKFISH=/usr/games/stockfish
USER node
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=30s CMD ["node", "/app/dist/cli/main.js", "health"]
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["serve"]
