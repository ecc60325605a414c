/** Reads the lists and files that users send. */
@NullMarked
package dev.urlsieve.feed;

import org.jspecify.annotations.NullMarked;
