/** The command line: a client of the HTTP API, which starts no Spring. */
@NullMarked
package dev.urlsieve.cli;

import org.jspecify.annotations.NullMarked;
