/** Keeps the sources of a blacklist current from files and web addresses. */
@NullMarked
package dev.urlsieve.subscription;

import org.jspecify.annotations.NullMarked;
