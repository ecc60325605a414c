package dev.urlsieve.bloom;

/** A key's 128-bit hash, for the few places that hold them one by one. */
public record Fingerprint(long high, long low) {}
