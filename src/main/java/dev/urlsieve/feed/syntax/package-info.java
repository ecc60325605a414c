/** From entries and lines to rules: plain entries, Adblock, hosts files and resolvers' settings. */
@NullMarked
package dev.urlsieve.feed.syntax;

import org.jspecify.annotations.NullMarked;
