"""A Scrapy scheduler with which any number of spiders share one crawl through urlsieve, and lose no page."""

from .connection import UrlsieveError
from .dupefilter import DupeFilter
from .scheduler import Scheduler

__all__ = ["DupeFilter", "Scheduler", "UrlsieveError"]
