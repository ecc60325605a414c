/** Verdicts for reverse proxies. */
@NullMarked
package dev.urlsieve.http.gate;

import org.jspecify.annotations.NullMarked;
