package dev.urlsieve.filter;

import java.util.Locale;

public enum Normalize {
    STANDARD,
    NONE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
