/** A crawler's seen-set. */
@NullMarked
package dev.urlsieve.dedup;

import org.jspecify.annotations.NullMarked;
