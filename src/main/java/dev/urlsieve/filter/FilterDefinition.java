package dev.urlsieve.filter;

/**
 * All that is fixed when a filter is created.
 *
 * @param format the version of the stored format that it was made under. A seen-set keeps that version's keys, since
 *     it can't make them anew
 */
public record FilterDefinition(FilterSettings settings, long seed, int format) {
    public static final int FORMAT = 2;

    public FilterDefinition(FilterSettings settings, long seed) {
        this(settings, seed, FORMAT);
    }
}
