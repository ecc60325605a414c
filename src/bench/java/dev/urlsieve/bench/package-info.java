/** The benchmarks. docs/performance.md has their commands and results. */
package dev.urlsieve.bench;
