"""The filter on the service that a crawl shares."""

import json
from http import HTTPStatus
from typing import Any

from .connection import Connection, UrlsieveError
from .options import Options, seconds_in
from .recent import RecentKeys

START_RETRY_SECONDS = 3.0

# A URL lasts up to 1.25 times the ttl, and the rest of the time is for the spider's own cache.
TTL_SHARE = 0.75


class SharedFilter:
    """For one thread at a time."""

    def __init__(self, options: Options) -> None:
        self.name = options.filter
        self.takes_fingerprints = False
        self._options = options
        self._connection = Connection(options.server, options.key)
        self._path = f"/v1/filters/{self.name}"
        self._ttl_seconds: float | None = None

    def open(self, settings: dict[str, object]) -> None:
        """Creates the filter with these settings if it is missing, and raises unless it can be added to."""
        recrawl = self._options.recrawl_seconds
        ttl = None if recrawl is None else f"{int(recrawl * TTL_SHARE)}s"
        try:
            stats = self._set_up("GET", "/stats")
        except UrlsieveError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
            self._create(settings | ({"ttl": ttl} if ttl else {}))
            stats = self._set_up("GET", "/stats")
        if stats.get("kind") != "dedup":
            raise UrlsieveError(f"The filter {self.name} is no dedup filter. Name another in URLSIEVE_FILTER.")
        self.takes_fingerprints = stats.get("normalize") == "none"
        self._ttl_seconds = seconds_in("ttl", stats["ttl"], "1s", "36500d") if stats.get("ttl") else None
        if recrawl is not None and (self._ttl_seconds is None or self._ttl_seconds > recrawl * TTL_SHARE):
            raise UrlsieveError(
                f"The filter {self.name} keeps pages for longer than URLSIEVE_RECRAWL_AFTER. "
                f'To begin again with that, POST {self._path}/clear with {{"ttl": "{ttl}"}}.'
            )
        # An empty add shows whether the key may write.
        self._set_up("POST", "/add", {"urls": []})

    def new_cache(self) -> RecentKeys:
        return RecentKeys(self._ttl_seconds)

    def get(self, call: str) -> dict[str, Any]:
        return self._connection.call("GET", f"{self._path}/{call}", None, self._options.retry_seconds)

    def post(self, call: str, body: object) -> dict[str, Any]:
        keyed = call.endswith("add")
        return self._connection.call("POST", f"{self._path}/{call}", body, self._options.retry_seconds, keyed)

    def close(self) -> None:
        self._connection.close()

    def _create(self, settings: dict[str, object]) -> None:
        try:
            self._set_up("PUT", "", settings)
        except UrlsieveError as error:
            if error.status == HTTPStatus.FORBIDDEN:
                raise UrlsieveError(
                    f"There is no filter {self.name}, and only an admin key may create it: "
                    f"PUT {self._path} with {json.dumps(settings)}."
                ) from None
            # In a conflict someone else has just created it, and it may still do.
            if error.status != HTTPStatus.CONFLICT:
                raise

    def _set_up(self, method: str, call: str, body: object = None) -> dict[str, Any]:
        return self._connection.call(method, self._path + call, body, START_RETRY_SECONDS)
