/** The URL parser, and the forms in which two URLs compare equal. */
package dev.urlsieve.url;
