/** What a rule is, how an entry becomes one, and how it is stored. */
package dev.urlsieve.blacklist.rule;
