/** Scanning and building byte strings, so that a URL never has to become a {@code String}. */
package dev.urlsieve.bytes;
