#!/usr/bin/env bash
# The image's entry point: runs java with these arguments, and with a heap that leaves room in the container for the rest
# of the process. Flags in JDK_JAVA_OPTIONS come later, and so win.
set -euo pipefail

# Classes, compiled code, threads and the blacklists' cache. The collector's tables and that cache also grow with the heap.
fixed_mib=250
percent_of_heap_outside=15
most_percent=70

limit_mib=$(env -u JDK_JAVA_OPTIONS java -XX:MaxRAMPercentage=100 -XX:+PrintFlagsFinal -version 2>&1 |
    awk '$2 == "MaxHeapSize" { printf "%d", $4 / 1048576 }')
percent=$((100 * 100 * (limit_mib - fixed_mib) / (100 + percent_of_heap_outside) / limit_mib))
percent=$((percent > most_percent ? most_percent : percent < 25 ? 25 : percent))

# glibc would keep what is freed in an arena for each of many threads.
export MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-2}
# In a small container Java would pick a collector that pauses for longer. It refuses to be given two.
collector=-XX:+UseG1GC
[[ "${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-}" =~ -XX:\+Use[[:alnum:]]+GC ]] && collector=
export JDK_JAVA_OPTIONS="-XX:MaxRAMPercentage=$percent $collector ${JDK_JAVA_OPTIONS:-}"
exec java "$@"
