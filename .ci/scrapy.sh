# shellcheck shell=bash
# Installs conda-forge's Scrapy with the Python linters, and Debian's older Scrapy. Sourced from the project's root.

scrapy_home=${XDG_CACHE_HOME:-$HOME/.cache}/urlsieve/scrapy
if [[ ! -x $scrapy_home/bin/scrapy ]]; then
    micromamba create -y -q -p "$scrapy_home" -c conda-forge 'scrapy=2.14' pip setuptools mypy ruff
fi
if ! /usr/bin/python3 -c 'import pip, scrapy, setuptools, wheel' 2> /dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends \
        python3-scrapy python3-pip python3-setuptools python3-wheel
fi

# The tests run once with each of these.
export SCRAPY_PYTHONS=$scrapy_home/bin/python:/usr/bin/python3

lint_scrapy() {
    local ruff=(--no-cache --config integrations/scrapy/pyproject.toml integrations/scrapy src/test/resources)
    "$scrapy_home/bin/ruff" check "${ruff[@]}" &&
        "$scrapy_home/bin/ruff" format --check "${ruff[@]}" &&
        "$scrapy_home/bin/mypy" --strict --cache-dir target/mypy integrations/scrapy/{urlsieve_scrapy,benchmark.py}
}
