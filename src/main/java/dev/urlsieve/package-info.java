/** Starts the service and wires its parts together. */
package dev.urlsieve;
