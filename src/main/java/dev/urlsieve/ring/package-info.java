/** Consistent hashing: which members of a cluster hold each partition. */
package dev.urlsieve.ring;
