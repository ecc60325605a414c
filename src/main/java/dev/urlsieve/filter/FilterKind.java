package dev.urlsieve.filter;

import java.util.Locale;

public enum FilterKind {
    DEDUP(10_000_000, 0.000001, 0.1),
    BLACKLIST(1_000_000, 0.001, 0.5);

    final long defaultInsertions;
    final double defaultRate;
    public final double loosestRate;

    FilterKind(long defaultInsertions, double defaultRate, double loosestRate) {
        this.defaultInsertions = defaultInsertions;
        this.defaultRate = defaultRate;
        this.loosestRate = loosestRate;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
