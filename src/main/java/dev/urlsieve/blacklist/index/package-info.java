/** Finds, from memory alone, the rules that might match a URL. */
@NullMarked
package dev.urlsieve.blacklist.index;

import org.jspecify.annotations.NullMarked;
