/** Blacklists, whole on every member. */
@NullMarked
package dev.urlsieve.cluster.replica;

import org.jspecify.annotations.NullMarked;
