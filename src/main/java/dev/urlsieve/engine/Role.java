package dev.urlsieve.engine;

import java.util.Locale;

/** Each role may do all that the ones before it may. */
public enum Role {
    READ,
    WRITE,
    ADMIN;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
