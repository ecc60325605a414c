"""The thread that talks to the service, so that the reactor never waits and leases are renewed even while it does."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Protocol, TypeVar

from .shared_filter import SharedFilter

FIRST_POLL_SECONDS = 0.02
LONGEST_POLL_SECONDS = 0.5
RENEWALS_A_LEASE = 3

# With the largest data, this many still fit the service's default limit on a batch.
ITEMS_A_CALL = 200
IDS_A_CALL = 10_000

T = TypeVar("T")


class Outcome(Enum):
    QUEUED = "queued"
    SEEN = "seen"
    # The service takes no such URL.
    REFUSED = "refused"
    # The filter reads it as a URL that redirected to it, so nobody else will fetch it.
    SAME_PAGE = "same page"


class Verdict(Enum):
    DONE = ("queue/done", False)
    RELEASED = ("queue/release", False)
    FAILED = ("queue/release", True)


@dataclass
class Addition:
    item: dict[str, object]
    redirected_from: list[str] = field(default_factory=list)


class Listener(Protocol):
    def on_taken(self, items: list[dict[str, Any]]) -> None: ...
    def on_counted(self, counts: dict[str, int]) -> None: ...
    def on_failure(self, error: Exception) -> None: ...
    def on_ended(self) -> None: ...


class Courier(threading.Thread):
    """Whatever was handed to `add` is stored before anything that was handed to `settle` later."""

    def __init__(
        self, shared: SharedFilter, lease_seconds: float, stock: int, listener: Listener, post: Callable[..., None]
    ) -> None:
        """`post` runs a function on the reactor. It keeps about `stock` items leased and not yet started."""
        super().__init__(name="urlsieve", daemon=True)
        self._shared = shared
        self._lease = {"lease": f"{int(lease_seconds * 1000)}ms"}
        self._renew_seconds = lease_seconds / RENEWALS_A_LEASE
        self._stock = stock
        self._listener = listener
        self._post = post
        self._held: set[str] = set()
        self._renew_at = 0.0
        self._poll_at = 0.0
        self._poll_seconds = FIRST_POLL_SECONDS

        self._news = threading.Condition()
        self._batches: list[tuple[list[Addition], Callable[[list[Outcome]], None]]] = []
        self._verdicts: dict[str, Verdict] = {}
        self._unstarted = 0
        self._is_closing = False

    def add(self, additions: list[Addition], on_stored: Callable[[list[Outcome]], None]) -> None:
        with self._news:
            self._batches.append((additions, on_stored))
            self._news.notify()

    def settle(self, item_id: str, verdict: Verdict) -> None:
        with self._news:
            self._verdicts[item_id] = verdict
            self._news.notify()

    def note_started(self) -> None:
        with self._news:
            self._unstarted -= 1
            if self._unstarted == self._stock // 2:
                self._news.notify()

    def close(self) -> None:
        """It ends once it has stored what it was given, and released what it holds."""
        with self._news:
            self._is_closing = True
            self._news.notify()

    def run(self) -> None:
        try:
            while self._round():
                pass
            self._send_verdicts(dict.fromkeys(self._held, Verdict.RELEASED))
        except Exception as error:  # noqa: BLE001 - Whatever ends this thread must stop the crawl.
            self._post(self._listener.on_failure, error)
        finally:
            self._shared.close()
            self._post(self._listener.on_ended)

    def _round(self) -> bool:
        with self._news:
            while not (self._batches or self._verdicts or self._is_closing) and (pause := self._pause()) > 0:
                self._news.wait(pause)
            batches, self._batches = self._batches, []
            verdicts, self._verdicts = self._verdicts, {}
            is_closing = self._is_closing

        outcomes = self._send_additions([addition for additions, _ in batches for addition in additions])
        for additions, on_stored in batches:
            self._post(on_stored, outcomes[: len(additions)])
            del outcomes[: len(additions)]
        self._send_verdicts(verdicts)
        if not is_closing:
            self._renew_if_due()
            self._take_if_due()
        return not is_closing

    def _pause(self) -> float:
        due = min(self._renew_at, self._poll_at) if self._is_short() else self._renew_at
        return due - time.monotonic()

    def _is_short(self) -> bool:
        return self._unstarted <= self._stock // 2

    def _send_additions(self, additions: list[Addition]) -> list[Outcome]:
        outcomes = []
        for part in _parts(additions, ITEMS_A_CALL):
            results = self._shared.post("queue/add", {"items": [addition.item for addition in part]})["results"]
            outcomes += [self._outcome(addition, result) for addition, result in zip(part, results, strict=True)]
        if Outcome.QUEUED in outcomes or (outcomes and not self._held):
            self._poll_at = 0
        return outcomes

    def _outcome(self, addition: Addition, result: bool | None) -> Outcome:
        if result is not False:
            return Outcome.QUEUED if result else Outcome.REFUSED
        is_same = any(self._as_read(key) == self._as_read(addition.item["url"]) for key in addition.redirected_from)
        return Outcome.SAME_PAGE if is_same else Outcome.SEEN

    def _as_read(self, key: object) -> object:
        return self._shared.post("check", {"url": key})["url"]

    def _send_verdicts(self, verdicts: dict[str, Verdict]) -> None:
        for verdict in Verdict:
            call, gives_up = verdict.value
            for ids in _parts([item_id for item_id, given in verdicts.items() if given is verdict], IDS_A_CALL):
                self._shared.post(call, {"ids": ids} | ({"giveUp": True} if gives_up else {}))
        self._held.difference_update(verdicts)
        if verdicts and not self._held:
            self._poll_at = 0

    def _renew_if_due(self) -> None:
        if time.monotonic() >= self._renew_at:
            self._renew_at = time.monotonic() + self._renew_seconds
            for ids in _parts(list(self._held), IDS_A_CALL):
                self._shared.post("queue/renew", {"ids": ids} | self._lease)

    def _take_if_due(self) -> None:
        if not self._is_short() or time.monotonic() < self._poll_at:
            return
        items = self._shared.post("queue/take", {"count": self._stock - self._unstarted} | self._lease)["items"]
        if items:
            self._held.update(item["id"] for item in items)
            with self._news:
                self._unstarted += len(items)
            self._poll_seconds = FIRST_POLL_SECONDS
            self._post(self._listener.on_taken, items)
            return
        if not self._held:
            self._post(self._listener.on_counted, self._shared.get("queue"))
        self._poll_at = time.monotonic() + self._poll_seconds
        self._poll_seconds = min(2 * self._poll_seconds, LONGEST_POLL_SECONDS)


def _parts(whole: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (whole[start : start + size] for start in range(0, len(whole), size))
