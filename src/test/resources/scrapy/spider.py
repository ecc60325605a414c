import os

from scrapy import FormRequest, Spider
from scrapy.exceptions import CloseSpider, IgnoreRequest
from scrapy.utils.misc import load_object

SPIDER_MODULES = ["spider"]


class PathFingerprinter:
    def fingerprint(self, request):
        return request.url.partition("?")[0].encode()


class BrokenProxy:
    def process_request(self, request, spider=None):
        if request.url.endswith("/proxy"):
            raise ValueError("no proxy")
        if request.url.endswith("/ignored"):
            raise IgnoreRequest


class OwnQueue:
    """Uses its dupefilter as scrapy-redis's scheduler does."""

    def __init__(self):
        self.requests = []

    @classmethod
    def from_crawler(cls, crawler):
        return cls()

    def open(self, spider):
        self.spider = spider
        self.seen = load_object(spider.settings["DUPEFILTER_CLASS"]).from_spider(spider)

    def close(self, reason):
        if not self.spider.settings.getbool("SCHEDULER_PERSIST"):
            self.seen.clear()

    def enqueue_request(self, request):
        if not request.dont_filter and self.seen.request_seen(request):
            self.seen.log(request, self.spider)
            return False
        self.requests.append(request)
        return True

    def next_request(self):
        return self.requests.pop() if self.requests else None

    def has_pending_requests(self):
        return bool(self.requests)


class Links(Spider):
    """Follows every link, in the way that its class says."""

    name = "links/é"

    def __init__(self, start=""):
        super().__init__(start_urls=start.split(","))

    def parse(self, response):
        for link in response.css("a"):
            kind = link.attrib.get("class")
            url = response.urljoin(link.attrib["href"])
            if kind == "post":
                yield FormRequest(url, formdata={"q": link.attrib["id"]}, callback=self.note, cb_kwargs={"n": [1, "é"]})
            elif kind == "lambda":
                yield response.follow(link, callback=lambda page: self.parse(page))
            elif kind == "raise":
                raise ValueError("a callback that fails half way")
            elif kind == "close":
                raise CloseSpider("banned")
            else:
                yield response.follow(link, dont_filter=kind == "again")

    parse.__doc__ = f"@url {os.environ.get('CONTRACT_URL')}\n@returns requests 100"

    def note(self, response, n):
        self.logger.warning("%s %s %r", response.request.method, response.request.body.decode(), n[0])
