#!/bin/bash
# run.sh TARGET [SECONDS]: fuzzes one of the targets in targets.c with libFuzzer, for a minute by
# default. It needs clang. The build, the corpus and any input that fails stay in build-fuzz/.
set -euo pipefail
target=${1:?usage: run.sh scenario|expression|pomdp|gateway|openapi [SECONDS]}
source=$(realpath "$(dirname "$0")/../..")
seeds=$(sed -n "s/^ *{\"$target\", \"\([^\"]*\)\".*/\1/p" "$source/tests/fuzz/targets.c")

mkdir -p "$source/build-fuzz/corpus/$target" && cd "$source/build-fuzz"
[[ -x ../configure ]] || autoreconf --install ..
[[ -f Makefile ]] || ../configure --quiet CC=clang \
  CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
make -s -j"$(nproc)" tests/fuzz/libfuzzer
WSC_FUZZ_TARGET=$target G_SLICE=always-malloc tests/fuzz/libfuzzer -max_total_time="${2:-60}" \
  -max_len=8192 -timeout=20 -artifact_prefix="$target-" "corpus/$target" "$source/${seeds:?no such target}"
