# The server alone. From the root of the repository:
#   docker build -f packaging/Dockerfile -t surefoot-server:1.0.0 .

FROM debian:12-slim AS build
WORKDIR /source
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages build packaging
COPY . .
RUN scripts/build -DSUREFOOT_WINDOW=OFF -DSUREFOOT_TESTS=OFF \
    && cpack --config build/CPackConfig.cmake -D CPACK_COMPONENTS_ALL=server

FROM debian:12-slim
COPY --from=build /source/build/packages/surefoot-server_*.deb /tmp/
RUN apt-get update \
    && apt-get install --yes --no-install-recommends /tmp/surefoot-server_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/*
USER 65532:65532
EXPOSE 27500/udp
ENTRYPOINT ["surefoot-server", "--config", "/etc/surefoot/server.toml"]
