/** Finds the links in a post or an e-mail. */
@NullMarked
package dev.urlsieve.scan;

import org.jspecify.annotations.NullMarked;
