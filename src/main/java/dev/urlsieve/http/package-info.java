/** The HTTP API. It translates and decides nothing. */
@NullMarked
package dev.urlsieve.http;

import org.jspecify.annotations.NullMarked;
