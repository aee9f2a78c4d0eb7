#!/bin/sh
# Fails if go generate would change anything. It generates in a copy, so it
# works with uncommitted changes and leaves them alone.
set -eu
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

mkdir "$work/now"
tar -cf - --exclude=./.git --exclude=./.sandbox --exclude=./_output . | tar -xf - -C "$work/now"
cd "$work"
cp -R now generated
(cd generated && go generate .)

if ! diff -ru now generated; then
	echo 'Generated files are out of date: run make generate.' >&2
	exit 1
fi
