#!/bin/sh
# install.sh PREFIX SERVER [VSIX] lays out an installation. An archive holds the same tree.
set -eu
prefix=$1 server=$2 vsix=${3:-}
case $prefix in \~ | \~/*) prefix=$HOME${prefix#\~} ;; esac # not every shell expands PREFIX=~/…
prefix=${DESTDIR:-}$prefix
share=$prefix/share/etude-lsp

mkdir -p "$prefix/bin" "$share"
install -m 755 "$server" "$prefix/bin/" # which, unlike cp, can replace a running program
cp LICENSE THIRD-PARTY-NOTICES.md "$share/"

# What an older version left must not outlive it.
rm -rf "$share/nvim" "$share/etude.vsix"
mkdir "$share/nvim"
for folder in editors/nvim/*/; do
	[ "$folder" = editors/nvim/test/ ] || cp -R "${folder%/}" "$share/nvim/"
done
[ -z "$vsix" ] || cp "$vsix" "$share/etude.vsix"

completion() {
	mkdir -p "$prefix/share/$2"
	"$server" completion "$1" >"$prefix/share/$2/$3"
}
completion bash bash-completion/completions etude-lsp
completion zsh zsh/site-functions _etude-lsp
completion fish fish/vendor_completions.d etude-lsp.fish
