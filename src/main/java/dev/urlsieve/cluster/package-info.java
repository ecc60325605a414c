/** Filters spread over several machines. Ignite keeps their logs, and each member derives what it serves from those. */
package dev.urlsieve.cluster;
