from scrapy import Spider


class PathFingerprinter:
    def fingerprint(self, request):
        return request.url.partition("?")[0].encode()


class Links(Spider):
    """Follows every link. A link with the class "again" is exempt from filtering."""

    name = "links/é"

    def __init__(self, start):
        super().__init__(start_urls=start.split(","))

    def parse(self, response):
        for link in response.css("a"):
            yield response.follow(link, dont_filter=link.attrib.get("class") == "again")
