# shellcheck shell=bash
# Sourced by .ci/run. Installs what the monitoring and README tests run.

for program in prometheus curl; do
    if ! command -v "$program" > /dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            -o DPkg::Lock::Timeout=300 "$program"
        # Debian starts a server that it installs, and the tests run their own.
        if [[ $program == prometheus && -d /run/systemd/system ]]; then
            systemctl disable --now prometheus
        fi
    fi
done

lint_prometheus() {
    promtool check rules --lint=all --lint-fatal integrations/prometheus/alerts.yml
}
