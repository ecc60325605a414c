/** The Bloom filter: its formulas, layers and fingerprints. */
@NullMarked
package dev.urlsieve.bloom;

import org.jspecify.annotations.NullMarked;
