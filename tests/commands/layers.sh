#!/bin/bash
# Includes run one way, each library has one user, and only the command line prints or exits.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
cd "$WSC_SOURCE/src"

# What each module may include, besides itself and base.
planning='expr scenario model plan solve'
declare -A allowed=(
  [base]='' [expr]='' [http]='' [store]=''
  [scenario]='expr'
  [model]='expr scenario'
  [plan]='expr scenario model'
  [solve]='expr scenario model plan'
  [learn]=$planning
  [export]=$planning
  [explain]="$planning learn"
  [report]="$planning learn export store"
  [run]="$planning learn export http store"
  [check]="$planning learn run"
  [import]='expr scenario'
  [cli]="$planning learn export explain report http store run check import"
)
for module in */; do
  module=${module%/}
  [[ -v allowed[$module] ]] || fail "$module has no place among the layers"
  while read -r included; do
    [[ " base $module ${allowed[$module]} " == *" $included "* ]] || fail "$module includes $included"
  done < <(grep -rhoP '^#include "\K[a-z]+(?=/)' "$module" | sort -u)
done

users_of() { grep -rlP "$1" --include='*.[ch]' . | cut -d/ -f2 | sort -u | paste -sd ' '; }
expect "$(users_of '<yaml\.h>')" scenario
expect "$(users_of '<curl/')" http
expect "$(users_of '<(sqlite3|libpq-fe)\.h>')" store
expect "$(users_of '\b(printf|puts|fputs|perror|exit|g_print|g_printerr)\(|\b(stdout|stderr)\b')" cli
