package dev.urlsieve.filter;

import java.util.Collection;

/**
 * What a filter is, apart from what it holds.
 *
 * @param format the version of the stored format that it was made under. A seen-set keeps that version's keys, since
 *     it can't make them anew
 */
public record FilterDefinition(FilterSettings settings, long seed, int format, ForgottenSites forgotten) {
    public static final int FORMAT = 2;

    public FilterDefinition(FilterSettings settings, long seed) {
        this(settings, seed, FORMAT);
    }

    public FilterDefinition(FilterSettings settings, long seed, int format) {
        this(settings, seed, format, ForgottenSites.NONE);
    }

    public FilterDefinition forgetting(Collection<String> sites, long salt) {
        return new FilterDefinition(settings, seed, format, forgotten.with(sites, salt));
    }
}
