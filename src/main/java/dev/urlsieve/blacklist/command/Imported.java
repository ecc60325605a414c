package dev.urlsieve.blacklist.command;

/**
 * What became of an import's rules.
 *
 * @param updated the duplicates whose expiry, reason or importance was altered
 * @param overridden the rules that another outranks
 */
public record Imported(long added, long duplicates, long updated, long overridden) {}
