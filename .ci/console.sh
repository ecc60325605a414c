# shellcheck shell=bash
# What the console's tests and linters need. Sourced by .ci/run.

console_packages=()
command -v chromium > /dev/null || console_packages+=(chromium fonts-dejavu-core)
command -v chromedriver > /dev/null || console_packages+=(chromium-driver)
command -v npx > /dev/null || console_packages+=(npm)
if ((${#console_packages[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${console_packages[@]}"
fi

lint_console() {
    npx --yes --package typescript@7.1.2 tsc --project tsconfig.json &&
        npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings
}
