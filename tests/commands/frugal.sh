#!/bin/bash
# On recorded sentiment services, served over HTTP, the plan beats a tuned cascade by a fifth.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"
need python3
need_shared

python3 -B "$WSC_SOURCE/tests/bench/frugal.py"
