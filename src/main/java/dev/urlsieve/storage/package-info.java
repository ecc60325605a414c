/** Keeps filters in a local folder. docs/storage.md gives the format. */
package dev.urlsieve.storage;
