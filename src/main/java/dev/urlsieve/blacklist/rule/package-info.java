/** What a rule is, how an entry becomes one, and how it is stored. */
@NullMarked
package dev.urlsieve.blacklist.rule;

import org.jspecify.annotations.NullMarked;
