"""The scrapy command that is running, which Scrapy doesn't tell its components."""

import logging
import sys
import threading
import traceback

from scrapy.commands import ScrapyCommand
from scrapy.crawler import Crawler
from scrapy.utils.defer import deferred_from_coro

TRIALS = {f"scrapy.commands.{name}" for name in ("bench", "check", "fetch", "parse", "shell", "view")}
FAILED = "urlsieve_failed"

logger = logging.getLogger(__name__)


def running_command() -> ScrapyCommand | None:
    """None in a script of the user's own."""
    frame = sys._current_frames().get(threading.main_thread().ident or 0)
    frames = (outer for outer, _ in traceback.walk_stack(frame))
    owners = (outer.f_locals.get("self") for outer in frames if outer.f_code.co_name == "run")
    return next((owner for owner in owners if isinstance(owner, ScrapyCommand)), None)


def is_trial() -> bool:
    """Whether the spider is only being tried out, and so must neither mark nor take anything."""
    return any(kind.__module__ in TRIALS for kind in type(running_command()).__mro__)


def exit_with_failure() -> None:
    command = running_command()
    if command:
        command.exitcode = 1


def stop_with_failure(crawler: Crawler, error: BaseException) -> None:
    logger.error("The crawl stops before its end. Run it again to go on from here. %s", error)
    exit_with_failure()
    engine, spider = crawler.engine, crawler.spider
    assert engine and spider
    if hasattr(engine, "close_spider_async"):
        deferred_from_coro(engine.close_spider_async(reason=FAILED))
    else:
        engine.close_spider(spider, FAILED)
