/** Publishes the figures of filters, feeds and the cluster to Micrometer, and a member's readiness. */
@NullMarked
package dev.urlsieve.metrics;

import org.jspecify.annotations.NullMarked;
