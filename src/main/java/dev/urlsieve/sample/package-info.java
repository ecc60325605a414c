/** Uniform samples of what a filter has seen. */
@NullMarked
package dev.urlsieve.sample;

import org.jspecify.annotations.NullMarked;
