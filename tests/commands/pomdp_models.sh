#!/bin/bash
# The public benchmark models in $WSC_SHARED/pomdp, against the bounds of SARSOP and zmdp.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"
need jq xz
need_shared

cp "$WSC_SHARED"/pomdp/*.pomdp .
xz -dc "$WSC_SHARED/pomdp/RockSample_7_8.pomdp.xz" >RockSample_7_8.pomdp

# holds MODEL CONDITION OPTION...
holds() {
  wsc solve "$1.pomdp" --json "${@:3}" >out
  jq -e "$2" out >/dev/null || fail "$1: not $2 in $(<out)"
}

# The peers prove that each value is at most 0.001 above the figure, which is rounded.
while read -r model value; do
  holds "$model" ".optimal and .lower_bound <= $value + 0.0011 and .upper_bound >= $value - 0.0005" \
    --time-limit 600
done <<'END'
Tiger 19.3711
shuttle.95 32.889
cheese.95 3.4855
paint.95 3.2936
4x3.95 1.8899
END

while read -r model low high; do
  holds "$model" ".lower_bound <= ([.upper_bound, $high] | min) and .upper_bound >= $low" --time-limit 0.5
done <<'END'
network 293.185 293.43
Hallway 0.970 1.210
Hallway2 0.291 0.908
TagAvoid -6.33 -1.57
mit 0.795 0.8855
RockSample_7_8 19.29 25.56
END
