/** Keeps a seen-set as a snapshot and a journal. */
@NullMarked
package dev.urlsieve.storage.journal;

import org.jspecify.annotations.NullMarked;
