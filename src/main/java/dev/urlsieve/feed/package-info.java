/**
 * Reads users' files in three steps, none of which depends on another: {@code container} gives each list's text,
 * {@code table} gives its entries, and {@code syntax} gives a blacklist's rules. The classes here join them. A table
 * offers each whole line to its sink first, since spaces and commas part no cells in a hosts file or an Adblock rule.
 */
package dev.urlsieve.feed;
