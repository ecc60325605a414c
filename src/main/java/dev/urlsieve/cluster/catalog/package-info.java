/** The cluster's filters by name, whatever their kind. */
@NullMarked
package dev.urlsieve.cluster.catalog;

import org.jspecify.annotations.NullMarked;
