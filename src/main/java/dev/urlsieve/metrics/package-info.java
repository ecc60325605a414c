/** Publishes each filter's figures to Micrometer. */
@NullMarked
package dev.urlsieve.metrics;

import org.jspecify.annotations.NullMarked;
