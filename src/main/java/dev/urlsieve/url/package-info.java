/** The URL parser, and the forms in which two URLs compare equal. */
@NullMarked
package dev.urlsieve.url;

import org.jspecify.annotations.NullMarked;
