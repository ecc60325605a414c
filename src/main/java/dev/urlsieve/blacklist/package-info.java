/** Decides whether a URL is blocked. */
@NullMarked
package dev.urlsieve.blacklist;

import org.jspecify.annotations.NullMarked;
