/** Durable files, their framing, and the data folder. */
package dev.urlsieve.storage.file;
