/** Decides whether a URL is blocked. */
package dev.urlsieve.blacklist;
