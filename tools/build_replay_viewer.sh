#!/bin/sh
# Builds the static replay viewer, for all games, in DIR. It needs only Go.
set -eu

if [ $# -ne 1 ] || [ -z "$1" ]; then
  echo "usage: $0 DIR" >&2
  exit 2
fi

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd -P)
mkdir -p -- "$1"
out=$(CDPATH='' cd -- "$1" && pwd -P)
for precious in "$root" "${HOME:-/}"; do
  case "$precious/" in "${out%/}/"*)
    echo "$0: $out cannot be recreated, since it holds $precious; name a folder for the viewer alone" >&2
    exit 2
  esac
done

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT

GOOS=js GOARCH=wasm go -C "$root" build -trimpath -ldflags='-s -w' -o "$staging/viewer.wasm" ./tools/viewer
cat "$(go -C "$root" env GOROOT)/lib/wasm/wasm_exec.js" >"$staging/wasm_exec.js"
go -C "$root" run ./tools/viewer "$staging"

# DIR is recreated, and a slip of the hand must not cost anybody their files.
if [ -f "$out/viewer.wasm" ]; then
  find "$out/." -mindepth 1 -delete
elif [ -n "$(ls -A -- "$out")" ]; then
  aside=$(mktemp -d "$out.old.XXXXXX")
  find "$out/." -mindepth 1 -maxdepth 1 -exec mv -- {} "$aside" \;
  echo "$0: $out was not an earlier viewer; what it held is now in $aside" >&2
fi
cp -R "$staging/." "$out"
