/** Add, check and remove. */
package dev.urlsieve.http.data;
