/** The Redis-compatible port: RedisBloom's commands, as one more way in to the same filters. */
@NullMarked
package dev.urlsieve.resp;

import org.jspecify.annotations.NullMarked;
