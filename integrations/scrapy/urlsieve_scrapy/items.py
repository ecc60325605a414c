"""A request as an item of the queue, and back. It is JSON, so that nothing in a queue can run code."""

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.utils.request import RequestFingerprinter, request_from_dict

MAX_DATA_BYTES = 64 * 1024
PRIORITIES = range(-(2**31), 2**31)

# In a request's meta, which its retries and redirects inherit.
JOB = "urlsieve_job"

DEFAULTS = Request("http://a.example").to_dict()


class ItemCodec:
    def __init__(self, crawler: Crawler, takes_fingerprints: bool) -> None:
        assert crawler.spider and crawler.request_fingerprinter
        self._spider: Spider = crawler.spider
        self._fingerprinter = crawler.request_fingerprinter
        self._takes_fingerprints = takes_fingerprints
        # Any other may tell requests for one URL apart.
        self._goes_by_url = type(self._fingerprinter) is RequestFingerprinter and not takes_fingerprints

    def key(self, request: Request) -> str:
        if self._goes_by_url and request.method == "GET" and not request.body:
            return request.url
        fingerprint = self._fingerprinter.fingerprint(request).hex()
        if self._takes_fingerprints:
            return fingerprint
        # Under its own host, so that it is forgotten with its site.
        return f"http://{urlsplit(request.url).netloc.rpartition('@')[2]}/.urlsieve/{fingerprint}"

    def encode(self, key: str, request: Request) -> dict[str, object]:
        """Raises ValueError or TypeError for a request that would not come back as it is."""
        fields = request.to_dict(spider=self._spider)
        fields["meta"] = {name: value for name, value in fields["meta"].items() if name != JOB}
        fields = {name: value for name, value in fields.items() if name not in DEFAULTS or value != DEFAULTS[name]}
        if "body" in fields:
            fields["body"] = fields["body"].decode("latin-1")
        if "headers" in fields:
            fields["headers"] = {
                name.decode("latin-1"): [value.decode("latin-1") for value in values]
                for name, values in fields["headers"].items()
            }
        if key == request.url and "#" not in key:
            fields.pop("url", None)
        data = json.dumps(fields, separators=(",", ":"))
        if json.loads(data) != fields:
            raise ValueError("its meta or cb_kwargs hold what JSON would change, such as a tuple")
        if len(data) > MAX_DATA_BYTES or not isinstance(request.priority, int) or request.priority not in PRIORITIES:
            raise ValueError(f"it takes over {MAX_DATA_BYTES} bytes, or its priority over 32 bits")
        return {"url": key, "data": data, "priority": request.priority}

    def decode(self, item: dict[str, Any]) -> Request:
        """An item with no data, as the command line adds, is a GET for the spider's `parse`."""
        fields = {"url": item["url"]} | json.loads(item["data"] or "{}")
        fields["body"] = fields.get("body", "").encode("latin-1")
        fields["headers"] = {
            name.encode("latin-1"): [value.encode("latin-1") for value in values]
            for name, values in fields.get("headers", {}).items()
        }
        if "_class" in fields and fields["_class"] not in _request_classes(Request):
            raise ValueError(f"{fields['_class']!r} is no kind of request that this spider has imported")
        return request_from_dict(fields, spider=self._spider)


def _request_classes(base: type) -> Iterator[str]:
    for kind in base.__subclasses__():
        yield f"{kind.__module__}.{kind.__name__}"
        yield from _request_classes(kind)
