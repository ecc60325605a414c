/** From a list's text to its entries: lines, delimited rows, JSON, sitemaps and crawl logs. */
@NullMarked
package dev.urlsieve.feed.table;

import org.jspecify.annotations.NullMarked;
