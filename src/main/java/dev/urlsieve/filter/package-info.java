/** What every kind of filter and every way in share: batches, answers, settings and refusals. */
@NullMarked
package dev.urlsieve.filter;

import org.jspecify.annotations.NullMarked;
