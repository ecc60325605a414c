/** The HTTP API. It translates and decides nothing. */
package dev.urlsieve.http;
