"""Calls to the service. http.client follows no redirect and uses no proxy, so the key goes nowhere else."""

import json
import re
import time
import uuid
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

# A cluster member may hold a call for 30 seconds while it retries.
TIMEOUT_SECONDS = 35.0
FIRST_PAUSE_SECONDS = 0.05
LONGEST_PAUSE_SECONDS = 1.0


class UrlsieveError(Exception):
    """The service can't be used. `status` is that of its reply, if it gave one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def may_pass(self) -> bool:
        return (
            self.status is None
            or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR
            or self.status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
        )


class Connection:
    """One kept-alive connection, opened again when it breaks."""

    def __init__(self, server: str, key: str) -> None:
        # Neither message shows the bad value, which may be a secret.
        if not re.fullmatch(r"https?://([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?(/[\w./~%-]*)?", server, re.ASCII):
            raise UrlsieveError("URLSIEVE_SERVER must look like http://127.0.0.1:8080, with no user name or query.")
        if not re.fullmatch(r"[!-~]*", key):
            raise UrlsieveError("URLSIEVE_KEY holds a space, a line break or a character outside ASCII.")
        address = urlsplit(server)
        transport = HTTPSConnection if address.scheme == "https" else HTTPConnection
        self._http = transport(str(address.hostname), address.port or transport.default_port, timeout=TIMEOUT_SECONDS)
        self._server = server
        self._root = address.path.rstrip("/")
        self._headers = {"Content-Type": "application/json"} | ({"X-API-Key": key} if key else {})
        self._release: dict[str, str] = {}

    def call(self, method: str, path: str, body: object, retry_seconds: float, keyed: bool = False) -> dict[str, Any]:
        """With `keyed`, every try has the same Idempotency-Key, so a lost reply is given again."""
        headers = self._headers
        if keyed:
            key = uuid.uuid4().hex
            headers = headers | self._release | {"Idempotency-Key": key}
            self._release = {"Idempotency-Release": key}
        content = None if body is None else json.dumps(body, separators=(",", ":")).encode()
        deadline = time.monotonic() + retry_seconds
        pause = FIRST_PAUSE_SECONDS
        while True:
            try:
                return self._send(method, path, content, headers)
            except UrlsieveError as error:
                # This try may still be on its way, and must find its answer.
                self._release = {}
                if not error.may_pass or time.monotonic() + pause > deadline:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def close(self) -> None:
        self._http.close()

    def _send(self, method: str, path: str, content: bytes | None, headers: dict[str, str]) -> dict[str, Any]:
        try:
            self._http.request(method, self._root + path, content, headers)
            response = self._http.getresponse()
            reply = _json_object(response.read())
        except (OSError, HTTPException) as error:
            self.close()
            raise UrlsieveError(f"No answer from urlsieve at {self._server} (URLSIEVE_SERVER): {error!r}.") from None
        if response.status in (HTTPStatus.OK, HTTPStatus.CREATED) and reply:
            return reply
        detail = reply.get("detail", "That is not a reply of urlsieve. Check URLSIEVE_SERVER.")
        if response.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            detail = f"{detail} Check URLSIEVE_KEY."
        raise UrlsieveError(f"{self._server} answered {response.status} to {method} {path}: {detail}", response.status)


def _json_object(content: bytes) -> dict[str, Any]:
    try:
        parsed = json.loads(content)
    except ValueError:
        return {}
    return parsed if isinstance(parsed, dict) else {}
