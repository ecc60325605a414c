"""The filter on the service that holds the fingerprints."""

import hashlib
import json
import re
from http import HTTPStatus

from .connection import Connection, UrlsieveError

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}")
OPAQUE = {"kind": "dedup", "normalize": "none"}
START_RETRY_SECONDS = 3.0


def name_for(spider_name: str) -> str:
    name = f"scrapy-{spider_name}"
    if NAME.fullmatch(name):
        return name
    # The digest keeps apart names that differ only in what is replaced or cut off.
    digest = hashlib.sha256(spider_name.encode()).hexdigest()[:12]
    return re.sub(r"[^A-Za-z0-9_.:-]", "_", name)[:100] + "-" + digest


class SharedFilter:
    def __init__(self, connection: Connection, name: str) -> None:
        if not NAME.fullmatch(name):
            raise UrlsieveError(f"URLSIEVE_FILTER is {name!r}, and must match {NAME.pattern}.")
        self.name = name
        self._connection = connection
        self._path = f"/v1/filters/{name}"

    def open(self) -> None:
        """Creates the filter if it is missing, and raises unless fingerprints can be added to it."""
        try:
            stats = self._set_up("GET", "/stats")
        except UrlsieveError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
            self._create()
            stats = self._set_up("GET", "/stats")
        if any(stats.get(field) != value for field, value in OPAQUE.items()):
            raise UrlsieveError(
                f"The filter {self.name} can't hold fingerprints: that takes the settings {json.dumps(OPAQUE)}. "
                "Name another in URLSIEVE_FILTER."
            )
        # An empty add shows whether the key may write.
        self._set_up("POST", "/add", {"urls": []})

    def claim(self, fingerprint: str, retry_seconds: float) -> bool:
        """True for only the first of all who ask."""
        # Most links are duplicates, and a check spares the service a disk write and a key to remember.
        if self._ask("check", "present", fingerprint, retry_seconds):
            return False
        return self._ask("add", "added", fingerprint, retry_seconds)

    def close(self) -> None:
        self._connection.close()

    def _create(self) -> None:
        try:
            self._set_up("PUT", "", OPAQUE)
        except UrlsieveError as error:
            if error.status == HTTPStatus.FORBIDDEN:
                raise UrlsieveError(
                    f"There is no filter {self.name}, and only an admin key may create it: "
                    f"PUT {self._path} with {json.dumps(OPAQUE)}."
                ) from None
            # In a conflict someone else has just created it, and it may still do.
            if error.status != HTTPStatus.CONFLICT:
                raise

    def _set_up(self, method: str, call: str, body: object = None) -> dict[str, object]:
        return self._connection.call(method, self._path + call, body, START_RETRY_SECONDS)

    def _ask(self, call: str, field: str, fingerprint: str, retry_seconds: float) -> bool:
        answer = self._connection.call("POST", f"{self._path}/{call}", {"url": fingerprint}, retry_seconds).get(field)
        if not isinstance(answer, bool):
            raise UrlsieveError(f"The reply to {self._path}/{call} has no field {field!r}.")
        return answer
