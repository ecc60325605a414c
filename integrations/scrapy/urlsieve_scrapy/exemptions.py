"""Finds the requests that have dont_filter from Scrapy, not from the spider's author."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from scrapy import Request

# Retries and redirects inherit these with the rest of meta.
CLAIMED_URL = "urlsieve_url"
CLAIMED_FINGERPRINT = "urlsieve_fingerprint"


class Exemptions:
    """Scrapy exempts `start_urls` and retries from filtering, and a redirect inherits the exemption."""

    def __init__(self, start_urls: object) -> None:
        self._start_urls: Counter[str] = Counter()
        # Reading an iterator here would take its URLs from the spider.
        if isinstance(start_urls, Collection):
            for url in start_urls:
                # Scrapy reports a bad URL itself.
                with suppress(TypeError, ValueError):
                    self._start_urls[Request(url).url] += 1

    def take_start(self, request: Request) -> bool:
        """True once for each entry of `start_urls`, so that the author may still ask for it again."""
        found = self._start_urls[request.url] > 0 and CLAIMED_URL not in request.meta
        if found:
            self._start_urls[request.url] -= 1
        return found

    @staticmethod
    def note_claim(request: Request, fingerprint: str) -> None:
        request.meta[CLAIMED_URL] = request.url
        request.meta[CLAIMED_FINGERPRINT] = fingerprint

    @staticmethod
    def leaves_claim(request: Request, fingerprint: str) -> bool:
        """Whether a filtered request was redirected here, to a page that it hasn't been to."""
        visited = request.meta.get("redirect_urls", ())
        return (
            request.meta.get(CLAIMED_URL) in visited
            and request.url not in visited
            and fingerprint != request.meta.get(CLAIMED_FINGERPRINT)
        )
