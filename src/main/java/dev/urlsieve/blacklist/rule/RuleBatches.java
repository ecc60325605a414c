package dev.urlsieve.blacklist.rule;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers rules, each as its key and its note, into batches that are bounded in both count and bytes. */
public final class RuleBatches {
    private static final int MAX_RULES = 8192;
    private static final int MAX_BYTES = 1 << 20;

    /** A rule as the store holds it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Stored(byte[] key, byte[] note) {}

    private final Consumer<List<Stored>> consumer;
    private List<Stored> rules = new ArrayList<>();
    private int bytes;

    public RuleBatches(Consumer<List<Stored>> consumer) {
        this.consumer = consumer;
    }

    /** Passes on the rules of one edition. */
    public static void scan(RuleStore store, int edition, Consumer<List<Stored>> consumer) {
        RuleBatches batches = new RuleBatches(consumer);
        store.scan(StoreKeys.editionStart(edition), StoreKeys.editionEnd(edition), (key, value) -> {
            if (StoreKeys.isRule(key)) {
                batches.add(key, value);
            }
            return true;
        });
        batches.flush();
    }

    /** The numbers of all editions that have keys in the store. */
    public static List<Integer> editions(RuleStore store) {
        List<Integer> numbers = new ArrayList<>();
        for (int known = -1; known < numbers.size(); ) {
            known = numbers.size();
            byte[] from = known == 0 ? StoreKeys.start(StoreKeys.RULE) : StoreKeys.editionEnd(numbers.get(known - 1));
            store.scan(from, StoreKeys.end(StoreKeys.RULE), (key, value) -> !numbers.add(StoreKeys.edition(key)));
        }
        return numbers;
    }

    public static List<byte[]> keys(List<Stored> rules) {
        return Lists.transform(rules, Stored::key);
    }

    public void add(byte[] key, byte[] note) {
        rules.add(new Stored(key, note));
        bytes += key.length + note.length;
        if (rules.size() == MAX_RULES || bytes >= MAX_BYTES) {
            flush();
        }
    }

    public void flush() {
        if (!rules.isEmpty()) {
            consumer.accept(rules);
            rules = new ArrayList<>();
            bytes = 0;
        }
    }
}
