package dev.urlsieve.filter;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** A yes or no for each item of a batch, or the reason why it has none. Items start as no. */
public final class Answers {
    public static final byte NO = 0;
    public static final byte YES = 1;
    public static final byte NONE = 2;

    public record ItemError(int index, String reason) {}

    private final byte[] values;
    private final List<ItemError> errors = new ArrayList<>();
    private int yes;
    private int none;

    public Answers(int size) {
        values = new byte[size];
    }

    public static BitSet toBits(boolean[] answers) {
        BitSet bits = new BitSet(answers.length);
        for (int i = 0; i < answers.length; i++) {
            bits.set(i, answers[i]);
        }
        return bits;
    }

    public static boolean[] fromBits(BitSet bits, int count) {
        boolean[] answers = new boolean[count];
        bits.stream().filter(i -> i < count).forEach(i -> answers[i] = true);
        return answers;
    }

    public void set(int index, boolean answer) {
        int value = answer ? YES : NO;
        values[index] = (byte) value;
        yes += value;
    }

    public void reject(int index, String reason) {
        values[index] = NONE;
        none++;
        errors.add(new ItemError(index, reason));
    }

    /** Turns every missing answer into a yes, and keeps its reason. */
    public void failClosed() {
        errors.sort(Comparator.comparingInt(ItemError::index));
        errors.forEach(error -> set(error.index, true));
        none = 0;
    }

    public int size() {
        return values.length;
    }

    /** {@link #NO}, {@link #YES} or {@link #NONE}. */
    public byte get(int index) {
        return values[index];
    }

    public int yes() {
        return yes;
    }

    public int no() {
        return values.length - yes - none;
    }

    public List<ItemError> errors() {
        return errors;
    }
}
