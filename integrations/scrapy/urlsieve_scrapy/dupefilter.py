"""The DUPEFILTER_CLASS."""

import logging
import os
import time

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.dupefilters import RFPDupeFilter

from .connection import Connection, UrlsieveError
from .exemptions import Exemptions
from .shared_filter import SharedFilter, name_for

# The last try must reach the service within the 5 minutes that an Idempotency-Key lasts.
LONGEST_RETRY_SECONDS = 180

logger = logging.getLogger(__name__)


class DupeFilter(RFPDupeFilter):
    """Asks urlsieve. The stock filter's set holds only the requests that urlsieve gave no answer for."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(
            debug=crawler.settings.getbool("DUPEFILTER_DEBUG"), fingerprinter=crawler.request_fingerprinter
        )
        self._crawler = crawler
        self._shared: SharedFilter | None = None
        self._retry_seconds = crawler.settings.getfloat("URLSIEVE_RETRY_SECONDS", 60)
        self._alone_until: float | None = None
        self._exempt_request: Request | None = None
        filters_start = crawler.settings.getbool("URLSIEVE_FILTER_START_URLS", True)
        self._exemptions = Exemptions(getattr(crawler.spider, "start_urls", ()) if filters_start else ())

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> "DupeFilter":
        return cls(crawler)

    def open(self) -> None:
        settings = self._crawler.settings
        assert self._crawler.spider
        if not 1 <= self._retry_seconds <= LONGEST_RETRY_SECONDS:
            raise UrlsieveError(f"URLSIEVE_RETRY_SECONDS is {self._retry_seconds}, not 1 to {LONGEST_RETRY_SECONDS}.")
        connection = Connection(
            settings.get("URLSIEVE_SERVER") or "http://127.0.0.1:8080",
            settings.get("URLSIEVE_KEY") or os.environ.get("URLSIEVE_KEY", ""),
        )
        self._shared = SharedFilter(connection, settings.get("URLSIEVE_FILTER") or name_for(self._crawler.spider.name))
        self._shared.open()
        self._crawler.signals.connect(self._lift_exemption, signals.request_scheduled)
        logger.info("Sharing the urlsieve filter %s", self._shared.name)

    def close(self, reason: str) -> None:
        if self._shared:
            self._shared.close()

    def request_seen(self, request: Request) -> bool:
        fingerprint = self.request_fingerprint(request)
        seen = fingerprint in self.fingerprints or not self._claim(fingerprint)
        if not seen:
            self._exemptions.note_claim(request, fingerprint)
        if request is self._exempt_request:
            # The flag also lets a request leave allowed_domains.
            request.dont_filter = True
            if seen and "redirect_urls" not in request.meta:
                logger.info("Skipped the start URL %s, seen before (see URLSIEVE_FILTER_START_URLS)", request.url)
        return seen

    def _lift_exemption(self, request: Request) -> None:
        """Runs just before the scheduler decides by dont_filter whether to call request_seen."""
        if not request.dont_filter:
            return
        if self._exemptions.take_start(request) or self._exemptions.leaves_claim(
            request, self.request_fingerprint(request)
        ):
            request.dont_filter = False
            self._exempt_request = request

    def _claim(self, fingerprint: str) -> bool:
        """Without an answer the page is ours: fetching it twice does less harm than losing it."""
        assert self._shared and self._crawler.stats
        was_alone = self._alone_until is not None
        if self._alone_until is None or time.monotonic() >= self._alone_until:
            try:
                claimed = self._shared.claim(fingerprint, 0 if was_alone else self._retry_seconds)
            except UrlsieveError as error:
                logger.error("Filtering in this process alone, so pages may be fetched twice. %s", error)
                self._alone_until = time.monotonic() + self._retry_seconds
            else:
                if was_alone:
                    logger.warning("Sharing the urlsieve filter %s again", self._shared.name)
                self._alone_until = None
                return claimed
        self.fingerprints.add(fingerprint)
        self._crawler.stats.inc_value("urlsieve/unshared")
        return True
