/** A blacklist's changes, made here or as commands in a log that replicas share. */
@NullMarked
package dev.urlsieve.blacklist.command;

import org.jspecify.annotations.NullMarked;
