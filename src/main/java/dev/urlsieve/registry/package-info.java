/** The admin map from names to filters. */
@NullMarked
package dev.urlsieve.registry;

import org.jspecify.annotations.NullMarked;
