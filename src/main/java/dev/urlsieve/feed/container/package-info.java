/** From an upload's bytes to the text of each list in it: compression, archives and encodings. */
package dev.urlsieve.feed.container;
