/** The {@code urlsieve.*} settings. */
@NullMarked
package dev.urlsieve.config;

import org.jspecify.annotations.NullMarked;
