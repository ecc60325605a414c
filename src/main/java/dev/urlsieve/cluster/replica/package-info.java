/** Blacklists, whole on every member. */
package dev.urlsieve.cluster.replica;
