package dev.urlsieve.blacklist.rule;

/** A rule's action, and how it ranks among the rules of its own source. Stored rules hold the ordinal. */
public enum Tier {
    IMPORTANT_ALLOW(Action.ALLOW),
    IMPORTANT_BLOCK(Action.BLOCK),
    /** As Adblock's exceptions do, it beats every block that isn't important. */
    ALLOW(Action.ALLOW),
    BLOCK(Action.BLOCK),
    /** As a resolver's exceptions do, it beats only blocks that are no more specific. */
    PASSTHRU(Action.ALLOW);

    public final Action action;

    Tier(Action action) {
        this.action = action;
    }

    public static Tier of(Action action, boolean important) {
        if (action == Action.ALLOW) {
            return important ? IMPORTANT_ALLOW : ALLOW;
        }
        return important ? IMPORTANT_BLOCK : BLOCK;
    }

    public boolean isImportant() {
        return this == IMPORTANT_ALLOW || this == IMPORTANT_BLOCK;
    }
}
