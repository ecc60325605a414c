/** Verdicts for reverse proxies. */
package dev.urlsieve.http.gate;
