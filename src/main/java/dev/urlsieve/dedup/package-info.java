/** A crawler's seen-set. */
package dev.urlsieve.dedup;
