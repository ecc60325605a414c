package dev.urlsieve.http;

import dev.urlsieve.filter.UrlBatch;

/** @param single whether the caller sent one URL on its own, and expects the reply for one */
record UrlRequest(UrlBatch urls, boolean single) {}
