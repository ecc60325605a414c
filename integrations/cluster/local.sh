#!/usr/bin/env bash
# Runs a cluster of three on loopback until Ctrl-C. Run it again to resume with the same data.
# Arguments go to every member, as in: local.sh --urlsieve.fsync=interval
#
#   HTTP_PORT     The first of three HTTP ports (8081)
#   CLUSTER_PORT  The first of six ports that the members use between them (9081)
#   FOLDER        For the members' data and logs (data, beside this script)
#   JAR           The service (target/urlsieve.jar)
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
http_port=${HTTP_PORT:-8081}
cluster_port=${CLUSTER_PORT:-9081}
folder=${FOLDER:-$here/data}
jar=${JAR:-$here/../../target/urlsieve.jar}
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
    echo "$1" >&2
    exit 1
}

# shellcheck disable=SC2317,SC2329 # The trap calls it.
stop_members() {
    # A second Ctrl-C must not leave members behind.
    trap '' INT TERM HUP
    for pid in $(jobs -pr); do
        kill "$pid" 2> /dev/null || true
    done
    wait
}

log_of() {
    echo "$folder/member$(($1 + 1)).log"
}

is_ready() {
    curl -fs --noproxy '*' --max-time 2 -o /dev/null "http://127.0.0.1:$((http_port + $1))/actuator/health/readiness"
}

# The others would wait for it for ever.
fail_if_one_exited() {
    for index in "${!pids[@]}"; do
        if ! kill -0 "${pids[index]}" 2> /dev/null; then
            tail -n 20 "$(log_of "$index")" >&2
            fail "Member $((index + 1)) did not start. Its log is $(log_of "$index")"
        fi
    done
}

[[ -f $jar ]] || fail "There is no $jar. Build it with: mvn package -DskipTests"
command -v curl > /dev/null || fail "This script needs curl."

addresses=()
for member in 0 1 2; do
    # Another service there would pass for a ready member.
    if (: <> "/dev/tcp/127.0.0.1/$((http_port + member))") 2> /dev/null; then
        fail "Port $((http_port + member)) is in use. Free it, or set HTTP_PORT."
    fi
    addresses+=("127.0.0.1:$((cluster_port + 2 * member))")
done

trap stop_members EXIT
trap 'exit 0' INT TERM HUP
mkdir -p "$folder"
pids=()
for member in 0 1 2; do
    "$java" -jar "$jar" \
        --server.port=$((http_port + member)) \
        --urlsieve.data-dir="$folder/member$((member + 1))" \
        --urlsieve.cluster.address="${addresses[member]}" \
        --urlsieve.cluster.members="${addresses[0]},${addresses[1]},${addresses[2]}" \
        "$@" >> "$(log_of "$member")" 2>&1 &
    pids+=($!)
done

echo "Starting three members. Their data and logs are in $folder"
until is_ready 0 && is_ready 1 && is_ready 2; do
    fail_if_one_exited
    sleep 0.5
done
for member in 0 1 2; do
    echo "Member $((member + 1)): http://127.0.0.1:$((http_port + member)) (process ${pids[member]})"
done
echo "The cluster is ready. Ctrl-C stops it."

# Killing one member leaves the other two serving.
wait
fail "Every member has exited."
