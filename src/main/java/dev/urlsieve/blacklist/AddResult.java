package dev.urlsieve.blacklist;

import dev.urlsieve.filter.Answers;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Which of an add's rules were new, and which were there and have been altered. One bit set holds both, in that order. */
record AddResult(int rules, BitSet bits) {
    AddResult(int rules) {
        this(rules, new BitSet());
    }

    void noteNew(int rule) {
        bits.set(rule);
    }

    void noteUpdated(int rule) {
        bits.set(rules + rule);
    }

    boolean[] areNew() {
        return Answers.fromBits(bits, rules);
    }

    IntStream updated() {
        return bits.stream().filter(bit -> bit >= rules).map(bit -> bit - rules);
    }
}
