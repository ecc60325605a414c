/** Keeps a seen-set as a snapshot and a journal. */
package dev.urlsieve.storage.journal;
