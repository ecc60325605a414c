package dev.urlsieve.filter;

/** All that is fixed when a filter is created. */
public record FilterDefinition(FilterSettings settings, long seed) {}
