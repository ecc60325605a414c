/** Publishes the figures of filters, feeds and the cluster to Micrometer, and a member's readiness. */
package dev.urlsieve.metrics;
