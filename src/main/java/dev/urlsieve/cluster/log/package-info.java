/** Replicated logs with one writer each. */
package dev.urlsieve.cluster.log;
