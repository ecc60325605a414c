/** Keeps a blacklist in RocksDB. */
@NullMarked
package dev.urlsieve.storage.rocksdb;

import org.jspecify.annotations.NullMarked;
