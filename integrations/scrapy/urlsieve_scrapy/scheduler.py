"""The SCHEDULER."""

import heapq
import itertools
import logging
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from scrapy import Request, Spider
from scrapy.core.scheduler import BaseScheduler
from scrapy.crawler import Crawler
from scrapy.dupefilters import RFPDupeFilter
from scrapy.exceptions import CloseSpider, IgnoreRequest
from scrapy.http import Response
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure

from .command import exit_with_failure, is_trial, stop_with_failure
from .connection import UrlsieveError
from .courier import Addition, Courier, Outcome, Verdict
from .items import JOB, ItemCodec
from .jobs import Job
from .options import Options
from .shared_filter import SharedFilter

# Scrapy takes a query's parameters in any order for the same page.
NEW_FILTER: dict[str, object] = {"kind": "dedup", "sortQuery": True}

# Enough to keep the downloader busy during a few calls to the service.
STOCK_FOR_EACH_DOWNLOAD = 8
LARGEST_STOCK = 10_000
REAP_SECONDS = 0.1

logger = logging.getLogger(__name__)


class Scheduler(BaseScheduler):
    """Keeps requests in the filter's queue, and marks each done only once all that came of it is stored.

    A request that can't be queued, or has dont_filter, stays in this process. It holds the leases of the requests that
    it may have come from, so that after a crash it is found again.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._local_seen = RFPDupeFilter(
            debug=crawler.settings.getbool("DUPEFILTER_DEBUG"), fingerprinter=crawler.request_fingerprinter
        )
        self._retry_statuses = {int(status) for status in crawler.settings.getlist("RETRY_HTTP_CODES")}
        self._numbers = itertools.count()
        self._ready: list[tuple[int, int, Request, Job]] = []
        self._running: dict[Request, Job] = {}
        self._by_number: dict[int, Request] = {}
        self._batch: list[tuple[Request, Addition, Job]] = []
        self._unstored_batches = 0
        self._courier: Courier | None = None
        self._is_drained = True
        self._has_given_up = False
        self._courier_has_ended = False
        self._closed: Deferred[None] | None = None
        self._failed_items = 0
        self._reaper = LoopingCall(self._reap)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> "Scheduler":
        return cls(crawler)

    def open(self, spider: Spider) -> None:
        self._spider = spider
        # Scrapy has no public way to tell when a callback's output has all been scheduled.
        engine: Any = self._crawler.engine
        self._slot = engine._slot if hasattr(engine, "_slot") else engine.slot
        self._scraper = engine.scraper
        if is_trial():
            return
        try:
            self._connect(Options(self._crawler))
        except UrlsieveError:
            exit_with_failure()
            raise

    def close(self, reason: str) -> Deferred[None] | None:
        if not self._courier:
            return None
        self._reaper.stop()
        self._reap()
        self._send_batch()
        if self._failed_items:
            logger.warning(
                "%d requests are kept as failed. GET /v1/filters/%s/queue/failed lists them, and POST queue/retry "
                "queues them again.",
                self._failed_items,
                self._filter_name,
            )
        # A request that a batch on its way still holds would otherwise be released, and so fetched again.
        self._closed = None if self._courier_has_ended else Deferred[None]()
        self._close_once_stored()
        return self._closed

    def has_pending_requests(self) -> bool:
        self._reap()
        return self._has_given_up or bool(self._ready or self._batch or self._unstored_batches) or not self._is_drained

    def enqueue_request(self, request: Request) -> bool:
        source = self._by_number.get(request.meta.get(JOB, -1))
        earlier = self._running[source] if source and source not in self._scraper.slot.active else None
        # A redirect inherits dont_filter from a retry, where its author never set it.
        is_exempt = request.dont_filter and not (
            source and earlier and request.url != source.url and not earlier.is_exempt
        )
        if is_exempt or not self._courier:
            return self._keep_local(request, self._job_for(request, earlier), is_exempt)

        key = self._codec.key(request)
        redirected_from = self._keys_of_same_path(request) if earlier else []
        if not redirected_from and self._recent.is_repeat(key):
            return self._drop(request)
        request.dont_filter = False
        job = self._job_for(request, earlier)
        try:
            addition = Addition(self._codec.encode(key, request), redirected_from)
        except (TypeError, ValueError, RecursionError) as error:
            self._note_unshared(request, error)
            return self._keep_local(request, job, False)
        if not self._batch:
            self._reactor.callLater(0, self._send_batch)
        self._batch.append((request, addition, job))
        return True

    def next_request(self) -> Request | None:
        self._reap()
        if not self._ready:
            return None
        _, number, request, job = heapq.heappop(self._ready)
        request.meta[JOB] = job.number = number
        self._by_number[number] = request
        self._running[request] = job
        if self._courier and job.item_id:
            self._courier.note_started()
        self._count("scheduler/dequeued")
        return request

    def on_taken(self, items: list[dict[str, Any]]) -> None:
        assert self._courier
        self._is_drained = False
        for item in items:
            try:
                self._push(self._codec.decode(item), Job(item_id=item["id"]))
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                logger.error("The item %r is no request for this spider, and is kept as failed: %r", item["url"], error)
                self._courier.note_started()
                self._courier.settle(item["id"], Verdict.FAILED)
        self._wake()

    def on_counted(self, counts: dict[str, int]) -> None:
        self._failed_items = counts["failed"]
        self._is_drained = counts["waiting"] + counts["leased"] == 0
        self._wake()

    def on_failure(self, error: Exception) -> None:
        self._has_given_up = True
        if self._slot.closing is None:
            stop_with_failure(self._crawler, error)
        else:
            logger.error("What this spider holds will wait for its leases to end. %s", error)
            exit_with_failure()

    def on_ended(self) -> None:
        self._courier_has_ended = True
        if self._closed:
            self._closed.callback(None)

    def _connect(self, options: Options) -> None:
        from twisted.internet import reactor

        shared = SharedFilter(options)
        shared.open(NEW_FILTER)
        self._reactor: Any = reactor
        self._filter_name = shared.name
        self._codec = ItemCodec(self._crawler, shared.takes_fingerprints)
        self._recent = shared.new_cache()
        self._is_drained = False
        stock = min(LARGEST_STOCK, STOCK_FOR_EACH_DOWNLOAD * self._crawler.settings.getint("CONCURRENT_REQUESTS"))
        self._courier = Courier(shared, options.lease_seconds, stock, self, self._reactor.callFromThread)
        self._courier.start()
        self._reaper.start(REAP_SECONDS)
        # No signal tells of an exception in a downloader middleware, or of CloseSpider.
        _observe(self._scraper, "enqueue_scrape", self._on_result)
        _observe(self._scraper, "handle_spider_error", self._on_callback_error)
        logger.info("Sharing the crawl in the urlsieve filter %s", shared.name)

    def _job_for(self, request: Request, earlier: Job | None) -> Job:
        job = Job([earlier] if earlier else self._parents_of(request))
        job.is_exempt = earlier.is_exempt if earlier else request.dont_filter
        return job

    def _parents_of(self, request: Request) -> list[Job]:
        """The page that its Referer names, or else every page that is being parsed."""
        if request.meta.get("is_start_request") and JOB not in request.meta:
            return []
        parsing = [page for page in self._scraper.slot.active if page in self._running]
        referer = (request.headers.get("Referer") or b"").decode("latin-1")
        # A policy may cut any page's URL down to that of its site's root.
        named = [page for page in parsing if page.url == referer and urlsplit(referer).path != "/"]
        return [self._running[page] for page in named or parsing]

    def _keys_of_same_path(self, request: Request) -> list[str]:
        """Of the URLs that redirected here, those that the filter may read as this one."""
        return [
            self._codec.key(request.replace(url=url))
            for url in request.meta.get("redirect_urls", ())
            if _place(url) == _place(request.url)
        ]

    def _keep_local(self, request: Request, job: Job, is_exempt: bool) -> bool:
        if not is_exempt and self._local_seen.request_seen(request):
            self._end(job)
            return self._drop(request)
        # A callback may yield its own request again.
        self._push(request.copy() if request in self._running else request, job)
        self._count("scheduler/enqueued")
        return True

    def _drop(self, request: Request) -> bool:
        self._local_seen.log(request, self._spider)
        return False

    def _push(self, request: Request, job: Job) -> None:
        heapq.heappush(self._ready, (-request.priority, next(self._numbers), request, job))

    def _send_batch(self) -> None:
        batch, self._batch = self._batch, []
        if batch and self._courier:
            self._unstored_batches += 1
            self._courier.add([addition for _, addition, _ in batch], partial(self._on_stored, batch))

    def _on_stored(self, batch: list[tuple[Request, Addition, Job]], outcomes: list[Outcome]) -> None:
        self._unstored_batches -= 1
        # This spider or another may have queued them since the last count.
        self._is_drained = False
        for (request, _, job), outcome in zip(batch, outcomes, strict=True):
            if outcome is Outcome.REFUSED:
                self._note_unshared(request, "the service takes no such URL")
            if outcome in (Outcome.REFUSED, Outcome.SAME_PAGE):
                self._keep_local(request, job, outcome is Outcome.SAME_PAGE)
                continue
            if outcome is Outcome.SEEN:
                self._drop(request)
            else:
                self._count("scheduler/enqueued")
            self._end(job)
        self._close_once_stored()
        self._wake()

    def _close_once_stored(self) -> None:
        if self._courier and self._closed and not self._unstored_batches:
            self._courier.close()

    def _reap(self) -> None:
        for request in self._running.keys() - self._slot.inprogress:
            job = self._running.pop(request)
            del self._by_number[job.number]
            self._end(job)

    def _end(self, job: Job) -> None:
        for over in job.end():
            assert self._courier and over.item_id
            self._courier.settle(over.item_id, over.verdict)
            if over.verdict is Verdict.FAILED:
                self._count("urlsieve/failed")

    def _on_result(self, result: Response | Failure, request: Request) -> None:
        if isinstance(result, Response):
            has_failed = result.status in self._retry_statuses
        else:
            has_failed = not isinstance(result.value, IgnoreRequest)
        if has_failed:
            self._note_failure(request, False)

    def _on_callback_error(self, failure: Failure, request: Request) -> None:
        self._note_failure(request, isinstance(failure.value, CloseSpider))

    def _note_failure(self, request: Request, is_stop: bool) -> None:
        if request in self._running:
            # A stop may have cut its download short.
            is_stop = is_stop or self._slot.closing is not None
            self._running[request].verdict = Verdict.RELEASED if is_stop else Verdict.FAILED

    def _note_unshared(self, request: Request, why: object) -> None:
        assert self._crawler.stats
        if not self._crawler.stats.get_value("urlsieve/unshared"):
            logger.warning(
                "%s stays in this process, so other spiders and later runs may fetch it too: %s. "
                "The stat urlsieve/unshared counts such requests.",
                request,
                why,
            )
        self._count("urlsieve/unshared")

    def _count(self, stat: str) -> None:
        assert self._crawler.stats
        self._crawler.stats.inc_value(stat)

    def _wake(self) -> None:
        if self._slot.closing is None:
            self._slot.nextcall.schedule()


def _observe(owner: object, method: str, observer: Callable[[Any, Request], None]) -> None:
    """Shows the observer the first two arguments of each call."""
    original = getattr(owner, method)

    def observed(*arguments: Any, **options: Any) -> Any:
        observer(*arguments[:2])
        return original(*arguments, **options)

    setattr(owner, method, observed)


def _place(url: str) -> tuple[str | None, str]:
    parts = urlsplit(url)
    return parts.hostname, parts.path.partition(";")[0] or "/"
