/** The URLs of a seen-set that a crawler has found and not yet finished. */
package dev.urlsieve.queue;
