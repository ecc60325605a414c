/** API keys and their roles. */
@NullMarked
package dev.urlsieve.access;

import org.jspecify.annotations.NullMarked;
