# An image for GitLab CI and Jenkins:  docker build --build-arg VERSION=v0.1.0 -t reviewfix .
# The program is static, so an image that has your build's tools can take it:
#   COPY --from=reviewfix /usr/local/bin/reviewfix /usr/local/bin/
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN tar -xzf "$(scripts/release "$VERSION")" -C /usr/local/bin reviewfix

# The JDK is for the compile check. It reads every Java up to its own.
FROM eclipse-temurin:25-jdk
# CI systems mount the checkout under another user's name.
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates git && rm -rf /var/lib/apt/lists/* \
    && git config --system safe.directory '*'
COPY --from=build /usr/local/bin/reviewfix /usr/local/bin/
# No ENTRYPOINT: GitLab and Jenkins start a shell in the image.
CMD ["reviewfix", "--help"]
