/** Add, check and remove. */
@NullMarked
package dev.urlsieve.http.data;

import org.jspecify.annotations.NullMarked;
