package dev.urlsieve.filter;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Iterables;
import dev.urlsieve.bloom.Fingerprint;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * The answers of a few seconds, sorted by key, which expire together. One takes 13 bytes here and 224 in a map, so that
 * a small heap holds five minutes of thousands of calls a second.
 */
final class PackedAnswers {
    private static final int OWN_BYTES = 200;

    final long firstExpiry;
    final long expiresAt;

    private final long[] keys;
    private final int[] bodies;
    private final byte[] answers;

    /** Where each answer ends. Null if all take one byte. */
    private final int @Nullable [] ends;

    private final BitSet forgotten = new BitSet();
    private int size;
    private int keptCount;
    private int keptAnswerBytes;

    private PackedAnswers(int count, int answerBytes, long firstExpiry, long expiresAt) {
        this.firstExpiry = firstExpiry;
        this.expiresAt = expiresAt;
        keys = new long[count];
        bodies = new int[count];
        answers = new byte[answerBytes];
        ends = answerBytes == count ? null : new int[count];
    }

    static PackedAnswers of(List<IdempotencyLog.Entry> entries) {
        LongSummaryStatistics expiries =
                entries.stream().mapToLong(IdempotencyLog.Entry::expiresAt).summaryStatistics();
        int answerBytes =
                entries.stream().mapToInt(entry -> bytesOf(entry).length).sum();
        PackedAnswers packed = new PackedAnswers(entries.size(), answerBytes, expiries.getMin(), expiries.getMax());
        entries.stream()
                .sorted(Comparator.comparingLong(entry -> entry.request().id()))
                .forEach(entry -> {
                    byte[] answer = bytesOf(entry);
                    packed.append(entry.request().id(), entry.request().bodyCheck(), answer, 0, answer.length);
                });
        return packed;
    }

    /** Leaves out what has been forgotten. */
    static PackedAnswers merge(PackedAnswers one, PackedAnswers other) {
        PackedAnswers both = new PackedAnswers(
                one.keptCount + other.keptCount,
                one.keptAnswerBytes + other.keptAnswerBytes,
                Math.min(one.firstExpiry, other.firstExpiry),
                Math.max(one.expiresAt, other.expiresAt));
        for (int i = 0, j = 0; i < one.size || j < other.size; ) {
            if (j == other.size || (i < one.size && one.keys[i] < other.keys[j])) {
                one.copyUnlessForgotten(i++, both);
            } else {
                other.copyUnlessForgotten(j++, both);
            }
        }
        return both;
    }

    IdempotencyLog.@Nullable Entry find(long id) {
        int index = indexOf(id);
        return index < 0 ? null : entry(index);
    }

    boolean forget(long id) {
        int index = indexOf(id);
        if (index >= 0) {
            forgotten.set(index);
            keptCount--;
            keptAnswerBytes -= start(index + 1) - start(index);
        }
        return index >= 0;
    }

    int count() {
        return keptCount;
    }

    long memoryBytes() {
        return OWN_BYTES + answers.length + (long) size * (Long.BYTES + (ends == null ? 1 : 2) * Integer.BYTES);
    }

    /** As they are now, to be read on any thread. */
    Iterable<IdempotencyLog.Entry> entries() {
        BitSet gone = (BitSet) forgotten.clone();
        return Iterables.transform(
                Iterables.filter(ContiguousSet.closedOpen(0, size), index -> !gone.get(index)), this::entry);
    }

    private int indexOf(long id) {
        int index = Arrays.binarySearch(keys, id);
        return index < 0 || forgotten.get(index) ? -1 : index;
    }

    private IdempotencyLog.Entry entry(int index) {
        return new IdempotencyLog.Entry(
                new IdempotencyLog.Request(new Fingerprint(keys[index], 0), new Fingerprint(bodies[index], 0), false),
                expiresAt,
                BitSet.valueOf(Arrays.copyOfRange(answers, start(index), start(index + 1))));
    }

    private int start(int index) {
        return ends == null || index == 0 ? index : ends[index - 1];
    }

    private void copyUnlessForgotten(int index, PackedAnswers to) {
        if (!forgotten.get(index)) {
            to.append(keys[index], bodies[index], answers, start(index), start(index + 1) - start(index));
        }
    }

    private void append(long id, int body, byte[] answer, int from, int length) {
        keys[size] = id;
        bodies[size] = body;
        System.arraycopy(answer, from, answers, keptAnswerBytes, length);
        keptAnswerBytes += length;
        if (ends != null) {
            ends[size] = keptAnswerBytes;
        }
        size++;
        keptCount++;
    }

    private static byte[] bytesOf(IdempotencyLog.Entry entry) {
        return entry.added().isEmpty() ? new byte[1] : entry.added().toByteArray();
    }
}
