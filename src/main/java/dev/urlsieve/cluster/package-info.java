/** Filters spread over several machines. Ignite keeps their logs, and each member derives what it serves from those. */
@NullMarked
package dev.urlsieve.cluster;

import org.jspecify.annotations.NullMarked;
