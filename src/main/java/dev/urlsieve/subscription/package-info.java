/** Keeps the sources of a blacklist current from files and web addresses. */
package dev.urlsieve.subscription;
