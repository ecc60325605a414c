/** Starts the service and wires its parts together. */
@NullMarked
package dev.urlsieve;

import org.jspecify.annotations.NullMarked;
