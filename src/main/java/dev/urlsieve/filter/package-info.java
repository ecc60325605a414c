/** What every kind of filter and every way in share: batches, answers, settings and refusals. */
package dev.urlsieve.filter;
