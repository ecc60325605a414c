/** Rules that no look-up by key can find: Adblock patterns, regular expressions and address ranges. */
@NullMarked
package dev.urlsieve.blacklist.pattern;

import org.jspecify.annotations.NullMarked;
