"""Keeps an item leased until all that came of it is safe in the queue, or has been fetched."""

from collections.abc import Iterable, Iterator

from .courier import Verdict


class Job:
    """A request. It ends when it is stored or has been handled, and is over once its children are over too."""

    __slots__ = ("_open", "_parents", "is_exempt", "item_id", "number", "verdict")

    def __init__(self, parents: Iterable["Job"] = (), item_id: str | None = None) -> None:
        self.item_id = item_id
        # What its request has in its meta, once it has started.
        self.number = -1
        self.verdict = Verdict.DONE
        # Whether its author, and not a retry, set dont_filter.
        self.is_exempt = False
        self._open = 1
        self._parents = list(parents)
        for parent in self._parents:
            parent._open += 1

    def end(self) -> Iterator["Job"]:
        """Yields the leased jobs that are now over. One isn't done unless its children are."""
        ending = [self]
        while ending:
            job = ending.pop()
            job._open -= 1
            if job._open == 0:
                for parent in job._parents:
                    if parent.verdict is Verdict.DONE:
                        parent.verdict = job.verdict
                ending.extend(job._parents)
                job._parents.clear()
                if job.item_id:
                    yield job
