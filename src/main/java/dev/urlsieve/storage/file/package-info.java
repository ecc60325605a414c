/** Durable files, their framing, and the data folder. */
@NullMarked
package dev.urlsieve.storage.file;

import org.jspecify.annotations.NullMarked;
