/** Scanning and building byte strings, so that a URL never has to become a {@code String}. */
@NullMarked
package dev.urlsieve.bytes;

import org.jspecify.annotations.NullMarked;
