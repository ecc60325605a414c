/** Consistent hashing: which members of a cluster hold each partition. */
@NullMarked
package dev.urlsieve.ring;

import org.jspecify.annotations.NullMarked;
