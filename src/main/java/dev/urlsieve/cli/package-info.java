/** The command line: a client of the HTTP API, which starts no Spring. */
package dev.urlsieve.cli;
