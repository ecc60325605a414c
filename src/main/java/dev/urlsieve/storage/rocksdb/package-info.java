/** Keeps a blacklist in RocksDB. */
package dev.urlsieve.storage.rocksdb;
