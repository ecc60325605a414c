/** Replicated logs with one writer each. */
@NullMarked
package dev.urlsieve.cluster.log;

import org.jspecify.annotations.NullMarked;
