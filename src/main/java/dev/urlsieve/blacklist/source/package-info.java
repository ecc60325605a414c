/** The rules in force: manual ones, and one edition of each feed. */
@NullMarked
package dev.urlsieve.blacklist.source;

import org.jspecify.annotations.NullMarked;
