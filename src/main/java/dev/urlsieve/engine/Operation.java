package dev.urlsieve.engine;

/** What a caller may ask for, with the role that it takes. */
public enum Operation {
    CHECK(Role.READ),
    /** Figures, which hold no URL. */
    DESCRIBE(Role.READ),
    ADD(Role.WRITE),
    REMOVE(Role.WRITE),
    /** All that a queue does after the adding. */
    QUEUE(Role.WRITE),
    /** Files, sources, rules and samples. */
    CURATE(Role.WRITE),
    ADMINISTER(Role.ADMIN);

    public final Role role;

    Operation(Role role) {
        this.role = role;
    }
}
