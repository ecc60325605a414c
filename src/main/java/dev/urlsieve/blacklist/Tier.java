package dev.urlsieve.blacklist;

/** Precedence among rules of like origin, highest first. Stored rules hold the ordinal. */
enum Tier {
    IMPORTANT_ALLOW(Action.ALLOW),
    IMPORTANT_BLOCK(Action.BLOCK),
    ALLOW(Action.ALLOW),
    BLOCK(Action.BLOCK);

    final Action action;

    Tier(Action action) {
        this.action = action;
    }

    static Tier of(Action action, boolean important) {
        if (action == Action.ALLOW) {
            return important ? IMPORTANT_ALLOW : ALLOW;
        }
        return important ? IMPORTANT_BLOCK : BLOCK;
    }
}
