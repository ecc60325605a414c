/** The Redis-compatible port: RedisBloom's commands, as one more way in to the same filters. */
package dev.urlsieve.resp;
