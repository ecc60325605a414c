# shellcheck shell=bash
# Installs the browser blocker that Adblock lists are compared with. Sourced by .ci/run, after redis.sh has set NODE_PATH.

adblock_home=${XDG_CACHE_HOME:-$HOME/.cache}/urlsieve/adblock
if [[ ! -d $adblock_home/node_modules/@ghostery/adblocker ]]; then
    npm install --silent --prefix "$adblock_home" @ghostery/adblocker@2.20
fi

export NODE_PATH=$NODE_PATH:$adblock_home/node_modules
