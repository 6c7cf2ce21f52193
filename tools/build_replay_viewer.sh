#!/bin/sh
# Builds the static replay viewer, for all games, in DIR. It needs only Go.
set -eu

if [ $# -ne 1 ] || [ -z "$1" ]; then
  echo "usage: $0 DIR" >&2
  exit 2
fi

# DIR is recreated, so a slip of the hand must not cost anybody their files.
out=$1
if [ -e "$out" ] && [ ! -f "$out/viewer.wasm" ] && [ -n "$(ls -A -- "$out")" ]; then
  echo "$0: $out is neither empty nor an earlier viewer; remove it, or name another folder" >&2
  exit 2
fi

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT

GOOS=js GOARCH=wasm go -C "$root" build -trimpath -ldflags='-s -w' -o "$staging/viewer.wasm" ./web/wasm
cat "$(go -C "$root" env GOROOT)/lib/wasm/wasm_exec.js" >"$staging/wasm_exec.js"
cp -R "$root/web/static/." "$staging"
sed 's/served\.js/bundle.js/' "$staging/page.html" >"$staging/index.html"
rm "$staging/page.html" "$staging/served.js"

mkdir -p -- "$out"
find "$out/." -mindepth 1 -delete
cp -R "$staging/." "$out"
