"""Most of a crawl's links are repeats, which need no call."""

import time

MOST_KEYS = 100_000
LONGEST_SECONDS = 300.0
SHARE_OF_TTL = 1 / 30


class RecentKeys:
    """Keys that the service has had lately. Each goes in time, so that a ttl, a remove or a clear takes effect."""

    def __init__(self, ttl_seconds: float | None) -> None:
        self._seconds = LONGEST_SECONDS if ttl_seconds is None else min(LONGEST_SECONDS, ttl_seconds * SHARE_OF_TTL)
        self._keys: set[str] = set()
        self._since = time.monotonic()

    def is_repeat(self, key: str) -> bool:
        if len(self._keys) >= MOST_KEYS or time.monotonic() - self._since > self._seconds:
            self._keys.clear()
            self._since = time.monotonic()
        known = key in self._keys
        self._keys.add(key)
        return known
