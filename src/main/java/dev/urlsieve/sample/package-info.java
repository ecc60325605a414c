/** Uniform samples of what a filter has seen. */
package dev.urlsieve.sample;
