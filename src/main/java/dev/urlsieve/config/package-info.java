/** The {@code urlsieve.*} settings. */
package dev.urlsieve.config;
