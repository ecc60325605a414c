/** The Bloom filter: its formulas, layers and fingerprints. */
package dev.urlsieve.bloom;
