"""Times one crawl with Scrapy's own scheduler and with ours, whose service is 5 ms away.

Start the service with no keys on loopback, and run: python benchmark.py [PORT]
"""

import asyncio
import re
import statistics
import sys
import urllib.request
import uuid
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scrapy import Request, Spider
from scrapy.http import Response

PAGES = 3_000
ROUNDS = 5
ROUND_TRIP_SECONDS = 0.005


class Links(Spider):
    name = "links"

    def __init__(self, start: str) -> None:
        super().__init__(start_urls=[start])

    def parse(self, response: Response) -> Iterator[Request]:
        return (response.follow(link) for link in response.css("a::attr(href)").getall())


async def serve_pages(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Each page has two new links and eight repeats."""
    while line := await reader.readline():
        await reader.readuntil(b"\r\n\r\n")
        page = int(line.split()[1].strip(b"/") or 0)
        links = (2 * page + 1, 2 * page + 2, page // 2, page // 3, 0, 1, 2, 3, page % 50, page % 70)
        body = "".join(f"<a href=/{link}>link</a>" for link in links if link < PAGES)
        writer.write(
            f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
    writer.close()


async def relay(port: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    async def copy(source: asyncio.StreamReader, target: asyncio.StreamWriter, delay: float) -> None:
        while data := await source.read(1 << 20):
            asyncio.get_running_loop().call_later(delay, target.write, data)
        target.close()

    replies, requests = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(copy(reader, requests, ROUND_TRIP_SECONDS), copy(replies, writer, 0))


async def crawl_seconds(site: str, *settings: str) -> float:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "scrapy", "runspider", __file__, "-a", f"start={site}/", "--loglevel=INFO"),
        *(f"--set={setting}" for setting in ("TELNETCONSOLE_ENABLED=0", *settings)),
        cwd=Path(__file__).parent,
        stderr=asyncio.subprocess.PIPE,
    )
    log = (await process.communicate())[1].decode()
    seconds = re.search(r"'elapsed_time_seconds': ([\d.]+)", log)
    if not seconds or f"'response_received_count': {PAGES + 1}," not in log:
        raise RuntimeError(f"The crawl didn't fetch each page once:\n{log}")
    return float(seconds[1])


async def main(port: int) -> None:
    servers = [await asyncio.start_server(handler, "127.0.0.1") for handler in (serve_pages, partial(relay, port))]
    site, service = (f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}" for server in servers)
    ratios = []
    for _ in range(ROUNDS):
        name = f"benchmark-{uuid.uuid4()}"
        stock = await crawl_seconds(site)
        ours = await crawl_seconds(
            site, "SCHEDULER=urlsieve_scrapy.Scheduler", f"URLSIEVE_SERVER={service}", f"URLSIEVE_FILTER={name}"
        )
        delete = urllib.request.Request(f"http://127.0.0.1:{port}/v1/filters/{name}", method="DELETE")
        await asyncio.to_thread(urllib.request.urlopen, delete)
        ratios.append(ours / stock)
        print(f"Scrapy {stock:.2f} s, urlsieve {ours:.2f} s")
    print(f"{statistics.median(ratios):.2f}x the time ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 8080))
