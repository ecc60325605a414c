"""The DUPEFILTER_CLASS, for a crawl that has a durable queue of its own."""

import logging
from collections.abc import Callable
from functools import partial

from scrapy import Request, Spider
from scrapy.core.scheduler import Scheduler as StockScheduler
from scrapy.crawler import Crawler
from scrapy.dupefilters import RFPDupeFilter
from scrapy.utils.misc import load_object

from .command import exit_with_failure, is_trial, stop_with_failure
from .connection import UrlsieveError
from .options import Options
from .shared_filter import SharedFilter

OPAQUE: dict[str, object] = {"kind": "dedup", "normalize": "none"}

logger = logging.getLogger(__name__)


class DupeFilter(RFPDupeFilter):
    """Asks urlsieve. The stock filter's own set serves a trial, and the time from a failure until the spider stops."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(
            debug=crawler.settings.getbool("DUPEFILTER_DEBUG"), fingerprinter=crawler.request_fingerprinter
        )
        self._crawler = crawler
        self._shared: SharedFilter | None = None
        self._fingerprint: Callable[[Request], str] = self.request_fingerprint

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> "DupeFilter":
        return cls(crawler)

    @classmethod
    def from_spider(cls, spider: Spider) -> "DupeFilter":
        """For scrapy-redis's scheduler, which never opens its filter."""
        dupefilter = cls(spider.crawler)
        dupefilter.open()
        return dupefilter

    def open(self) -> None:
        if is_trial():
            return
        try:
            self._connect()
        except UrlsieveError:
            exit_with_failure()
            raise

    def close(self, reason: str) -> None:
        if self._shared:
            self._shared.close()

    def clear(self) -> None:
        """scrapy-redis calls it as it empties its queue. It takes an admin key."""
        if self._shared:
            self._shared.post("clear", {})
            self._recent = self._shared.new_cache()

    def request_seen(self, request: Request) -> bool:
        if not self._shared:
            return super().request_seen(request)
        fingerprint = self._fingerprint(request)
        try:
            return self._recent.is_repeat(fingerprint) or not self._shared.post("add", {"url": fingerprint})["added"]
        except UrlsieveError as error:
            # The request goes into the crawl's queue, where it outlasts the stop.
            self._shared = None
            stop_with_failure(self._crawler, error)
            return super().request_seen(request)

    def _connect(self) -> None:
        settings = self._crawler.settings
        # issubclass would take any scheduler for it, by its methods.
        if StockScheduler in load_object(settings["SCHEDULER"]).__mro__ and not settings.get("JOBDIR"):
            raise UrlsieveError(
                "Scrapy's queue is in memory, so a stop would lose every page that was marked and not yet fetched. "
                "In place of DUPEFILTER_CLASS, set SCHEDULER=urlsieve_scrapy.Scheduler."
            )
        kind = settings.get("URLSIEVE_FINGERPRINTS") or "scrapy"
        if kind == "scrapy-redis":
            self._fingerprint = partial(load_object("scrapy_redis.dupefilter.RFPDupeFilter").request_fingerprint, self)
        elif kind != "scrapy":
            raise UrlsieveError(f"URLSIEVE_FINGERPRINTS is {kind!r}, and must be scrapy or scrapy-redis.")

        shared = SharedFilter(Options(self._crawler))
        shared.open(OPAQUE)
        if not shared.takes_fingerprints:
            raise UrlsieveError(
                f"The filter {shared.name} can't hold fingerprints: that takes normalize: none. "
                "Name another in URLSIEVE_FILTER."
            )
        self._shared = shared
        self._recent = shared.new_cache()
        logger.info("Sharing the urlsieve filter %s", shared.name)
