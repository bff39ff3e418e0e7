#!/bin/bash
# Installed outside the checkout, the programs run an installed example and man finds every page.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need man jq

unset MAKEFLAGS MFLAGS
make -s -C "$WSC_BUILD" install prefix="$PWD/usr" >make.log
export PATH=$PWD/usr/bin:/usr/bin:/bin MANPATH=$PWD/usr/share/man

expect_status 0 wscrun usr/share/wsc/examples/manufacturer.yaml --mock --seed 1
expect "$(jq -r .status out)" goal
for example in "$WSC_SOURCE"/examples/*.yaml; do
  expect_status 0 wsc check "usr/share/wsc/examples/${example##*/}"
done
for page in "$WSC_SOURCE"/man/*.[15]; do
  page=${page##*/}
  expect "$(man -w "${page%.*}")" "$MANPATH/man${page##*.}/$page"
done
for page in "$WSC_SOURCE"/docs/*.md; do cmp "$page" "usr/share/doc/wsc/${page##*/}"; done
expect_in usr/share/bash-completion/completions/wscrun --batch
expect_in usr/share/zsh/site-functions/_wsc '#compdef wsc wscrun'

make -s -C "$WSC_BUILD" uninstall prefix="$PWD/usr" >make.log
expect "$(find usr -type f)" ""
