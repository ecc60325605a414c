/** From entries and lines to rules: plain entries, Adblock, hosts files and resolvers' settings. */
package dev.urlsieve.feed.syntax;
