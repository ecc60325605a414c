/** What every HTTP call shares: its exchange, its query and body within their limits, and its errors. */
package dev.urlsieve.http.body;
