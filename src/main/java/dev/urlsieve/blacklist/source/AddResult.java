package dev.urlsieve.blacklist.source;

import dev.urlsieve.filter.Answers;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Which of an add's rules were new, and which were there and have been altered. One bit set holds both, in that order. */
public record AddResult(int rules, BitSet bits, boolean isRepeat) {
    AddResult(int rules) {
        this(rules, new BitSet(), false);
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
