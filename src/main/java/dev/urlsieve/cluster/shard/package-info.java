/** Seen-sets, spread over the members in shards. */
@NullMarked
package dev.urlsieve.cluster.shard;

import org.jspecify.annotations.NullMarked;
