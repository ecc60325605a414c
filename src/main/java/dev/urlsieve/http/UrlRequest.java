package dev.urlsieve.http;

import dev.urlsieve.filter.UrlBatch;
import java.util.Map;

/**
 * The URLs in a request.
 *
 * @param single whether the caller sent one URL on its own, and expects the reply for one
 * @param options the request's other fields, from its body and its query
 */
record UrlRequest(UrlBatch urls, boolean single, Map<String, String> options) {}
