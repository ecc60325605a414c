"""A Scrapy dupefilter that spiders share through urlsieve."""

from .connection import UrlsieveError
from .dupefilter import DupeFilter

__all__ = ["DupeFilter", "UrlsieveError"]
