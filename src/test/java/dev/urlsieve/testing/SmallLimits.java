package dev.urlsieve.testing;

import java.util.stream.Stream;

/** The settings of every service that the API tests run against. */
public final class SmallLimits {
    public static final String STALL_TIMEOUT = "urlsieve.limits.stall-timeout=2s";
    public static final String BATCH_URLS = "urlsieve.limits.batch-urls=5000";
    public static final String BATCH_SIZE = "urlsieve.limits.batch-size=1MB";
    public static final String IMPORT_SIZE = "urlsieve.limits.dedup-import-size=4MB";

    public static final String OWN_SITES = "urlsieve.subscriptions.allowed-networks=127.0.0.1";

    private SmallLimits() {}

    static Stream<String> options() {
        return Stream.of(STALL_TIMEOUT, BATCH_URLS, BATCH_SIZE, IMPORT_SIZE, OWN_SITES)
                .map(setting -> "--" + setting);
    }
}
