/** Rules that no look-up by key can find: Adblock patterns, regular expressions and address ranges. */
package dev.urlsieve.blacklist.pattern;
