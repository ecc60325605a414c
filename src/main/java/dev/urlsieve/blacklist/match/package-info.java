/** Confirms the index's hits in the store, and decides which rule wins. */
@NullMarked
package dev.urlsieve.blacklist.match;

import org.jspecify.annotations.NullMarked;
