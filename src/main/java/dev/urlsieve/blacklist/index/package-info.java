/** Finds, from memory alone, the rules that might match a URL. */
package dev.urlsieve.blacklist.index;
