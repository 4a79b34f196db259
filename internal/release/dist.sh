#!/bin/sh
# dist.sh SERVER VSIX writes this system's archive into dist/, and the extension beside it.
set -eu
server=$1 vsix=$2
name=etude-lsp-$("$server" --version | cut -d ' ' -f 3)-$(go env GOOS)-$(go env GOARCH)

rm -rf "dist/$name"
DESTDIR='' sh internal/release/install.sh "dist/$name" "$server" "$vsix"
# Files only, so that unpacking into ~/.local changes none of its folders; and without the ._ files of macOS.
(cd dist && find "$name" -type f | COPYFILE_DISABLE=1 tar -czf "$name.tar.gz" -T -)
rm -r "dist/$name"
cp "$vsix" "dist/$name.vsix"
echo "Wrote dist/$name.tar.gz and dist/$name.vsix."
