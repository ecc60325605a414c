package dev.urlsieve.blacklist.source;

import com.google.common.primitives.Longs;
import dev.urlsieve.filter.Answers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Which of an add's rules were new, and which were there and have been altered. One bit set holds both, in that order. */
public record AddResult(int rules, BitSet bits, boolean isRepeat) {
    AddResult(int rules) {
        this(rules, new BitSet(), false);
    }

    /** As a command's result carries it. */
    public static AddResult of(int rules, long[] values) {
        return new AddResult(rules, BitSet.valueOf(Arrays.copyOfRange(values, 1, values.length)), values[0] != 0);
    }

    public long[] toValues() {
        return Longs.concat(new long[] {isRepeat ? 1 : 0}, bits.toLongArray());
    }

    void noteNew(int rule) {
        bits.set(rule);
    }

    void noteUpdated(int rule) {
        bits.set(rules + rule);
    }

    public boolean[] areNew() {
        return Answers.fromBits(bits, rules);
    }

    public IntStream updated() {
        return bits.stream().filter(bit -> bit >= rules).map(bit -> bit - rules);
    }
}
