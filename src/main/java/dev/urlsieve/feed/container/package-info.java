/** From an upload's bytes to the text of each list in it: compression, archives and encodings. */
@NullMarked
package dev.urlsieve.feed.container;

import org.jspecify.annotations.NullMarked;
