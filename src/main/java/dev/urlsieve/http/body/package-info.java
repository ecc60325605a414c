/** What every HTTP call shares: its exchange, its query and body within their limits, and its errors. */
@NullMarked
package dev.urlsieve.http.body;

import org.jspecify.annotations.NullMarked;
