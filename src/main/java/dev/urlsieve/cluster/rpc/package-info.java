/** Calls between members. */
package dev.urlsieve.cluster.rpc;
