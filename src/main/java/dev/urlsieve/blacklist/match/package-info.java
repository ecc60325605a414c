/** Confirms the index's hits in the store, and decides which rule wins. */
package dev.urlsieve.blacklist.match;
