package dev.urlsieve.blacklist.rule;

import java.util.Locale;

/** Whether a source's rules decide anything. */
public enum Mode {
    ENFORCE,
    /** They are counted and explained, and decide nothing. */
    MONITOR;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
