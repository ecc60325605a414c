/** Keeps filters in a local folder. docs/storage.md gives the format. */
@NullMarked
package dev.urlsieve.storage;

import org.jspecify.annotations.NullMarked;
