# The hosted image of every game, for `coworld build`. `cogarena package` makes one with the same files, without Docker.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    go run ./tools/rootfs >/out.tar && mkdir /out && tar -xpf /out.tar -C /out

FROM scratch
COPY --from=build /out /
ENV PATH=/bin
CMD ["/bin/cogame"]
