package dev.urlsieve.blacklist.rule;

import java.util.Locale;

public enum Action {
    BLOCK,
    ALLOW;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
