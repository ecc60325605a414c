# shellcheck shell=bash
# Installs the Redis clients that aren't Java's. Sourced by .ci/run, after console.sh has brought npm.

redis_home=${XDG_CACHE_HOME:-$HOME/.cache}/urlsieve/redis
if ! command -v redis-cli > /dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends redis-tools
fi
if [[ ! -x $redis_home/python/bin/python ]]; then
    micromamba create -y -q -p "$redis_home/python" -c conda-forge redis-py
fi
if [[ ! -d $redis_home/node/node_modules/redis ]]; then
    npm install --silent --prefix "$redis_home/node" redis@6.4.0
fi

export REDIS_PYTHON=$redis_home/python/bin/python
export NODE_PATH=$redis_home/node/node_modules
