/** Seen-sets, spread over the members in shards. */
package dev.urlsieve.cluster.shard;
