package dev.urlsieve.blacklist.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers keys into batches that are bounded in both count and bytes. */
public final class RuleBatches {
    private static final int MAX_KEYS = 8192;
    private static final int MAX_BYTES = 1 << 20;

    private final Consumer<List<byte[]>> consumer;
    private List<byte[]> keys = new ArrayList<>();
    private int bytes;

    public RuleBatches(Consumer<List<byte[]>> consumer) {
        this.consumer = consumer;
    }

    /** Passes on the keys of the rules in a range of the store. */
    public static void scan(RuleStore store, byte[] from, byte[] to, Consumer<List<byte[]>> consumer) {
        RuleBatches batches = new RuleBatches(consumer);
        store.scan(from, to, (key, value) -> {
            if (StoreKeys.isRule(key)) {
                batches.add(key);
            }
            return true;
        });
        batches.flush();
    }

    public void add(byte[] key) {
        keys.add(key);
        bytes += key.length;
        if (keys.size() == MAX_KEYS || bytes >= MAX_BYTES) {
            flush();
        }
    }

    public void flush() {
        if (!keys.isEmpty()) {
            consumer.accept(keys);
            keys = new ArrayList<>();
            bytes = 0;
        }
    }
}
