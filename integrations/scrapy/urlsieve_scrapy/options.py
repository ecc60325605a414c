"""The URLSIEVE_* settings, checked."""

import hashlib
import os
import re

from scrapy.crawler import Crawler

from .connection import UrlsieveError

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}")
DURATION = re.compile(r"(\d{1,10})(ms|s|m|h|d|w|)")
UNIT_SECONDS = {"ms": 0.001, "": 1, "s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}

# The last try must reach the service within the 5 minutes that an Idempotency-Key lasts.
LONGEST_RETRY_SECONDS = 180


def seconds_in(name: str, value: object, least: str, most: str) -> float:
    """Reads a length of time such as 7d. A bare number is seconds."""
    lengths = [DURATION.fullmatch(str(text).strip().lower()) for text in (least, value, most)]
    seconds = [int(length[1]) * UNIT_SECONDS[length[2]] for length in lengths if length]
    if len(seconds) < len(lengths) or seconds != sorted(seconds):
        raise UrlsieveError(f"{name} is {value!r}, and must be from {least} to {most}, written like those.")
    return seconds[1]


def name_for(spider_name: str) -> str:
    name = f"scrapy-{spider_name}"
    if NAME.fullmatch(name):
        return name
    # The digest keeps apart names that differ only in what is replaced or cut off.
    digest = hashlib.sha256(spider_name.encode()).hexdigest()[:12]
    return re.sub(r"[^A-Za-z0-9_.:-]", "_", name)[:100] + "-" + digest


class Options:
    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        assert crawler.spider
        self.server: str = settings.get("URLSIEVE_SERVER") or "http://127.0.0.1:8080"
        self.key: str = settings.get("URLSIEVE_KEY") or os.environ.get("URLSIEVE_KEY", "")
        self.filter: str = settings.get("URLSIEVE_FILTER") or name_for(crawler.spider.name)
        self.retry_seconds = settings.getfloat("URLSIEVE_RETRY_SECONDS", 60)
        self.lease_seconds = seconds_in("URLSIEVE_LEASE", settings.get("URLSIEVE_LEASE", "60s"), "1s", "7d")
        recrawl = settings.get("URLSIEVE_RECRAWL_AFTER")
        self.recrawl_seconds = seconds_in("URLSIEVE_RECRAWL_AFTER", recrawl, "2s", "36500d") if recrawl else None
        if not NAME.fullmatch(self.filter):
            raise UrlsieveError(f"URLSIEVE_FILTER is {self.filter!r}, and must match {NAME.pattern}.")
        if not 1 <= self.retry_seconds <= LONGEST_RETRY_SECONDS:
            raise UrlsieveError(f"URLSIEVE_RETRY_SECONDS is {self.retry_seconds}, not 1 to {LONGEST_RETRY_SECONDS}.")
