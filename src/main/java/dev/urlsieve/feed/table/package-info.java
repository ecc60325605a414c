/** From a list's text to its entries: lines, delimited rows, JSON, sitemaps and crawl logs. */
package dev.urlsieve.feed.table;
