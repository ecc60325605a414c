package dev.urlsieve.resp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.RequestBudget;
import dev.urlsieve.filter.UrlBatch;
import java.util.Arrays;

/** One command's words, as ranges of the bytes that it arrived in. */
final class Command {
    /** Longer than any name, key or number, so that one cut to this is still wrong. */
    private static final int MOST_TEXT_BYTES = 4096;

    final byte[] text;
    final int start;
    final int end;
    final int size;
    final Verb verb;

    /** Where each word begins and ends, counted from {@link #start}. */
    private final int[] bounds;

    Command(byte[] text, int start, int end, int[] bounds, int size) {
        this.text = text;
        this.start = start;
        this.end = end;
        this.bounds = bounds;
        this.size = size;
        verb = Verb.of(this);
    }

    /** In any letter case. */
    boolean is(int word, String lowerCase) {
        if (to(word) - from(word) != lowerCase.length()) {
            return false;
        }
        for (int i = 0; i < lowerCase.length(); i++) {
            if (Ascii.toLowerCase((char) text[from(word) + i]) != lowerCase.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    String word(int word) {
        return new String(text, from(word), Math.min(to(word) - from(word), MOST_TEXT_BYTES), UTF_8);
    }

    /** For an error to quote. */
    String excerpt(int word) {
        return Refusal.excerpt(word(word));
    }

    byte[] bytes(int word) {
        return Arrays.copyOfRange(text, from(word), to(word));
    }

    String filterName() {
        return word(1);
    }

    /** If so, the items of both can be ranges in one batch. */
    boolean sharesTextAndFilterWith(Command other) {
        return text == other.text && Arrays.equals(text, from(1), to(1), text, other.from(1), other.to(1));
    }

    void addWordsTo(UrlBatch batch, int firstWord) {
        for (int word = firstWord; word < size; word++) {
            batch.add(from(word), to(word));
        }
    }

    /** What it may take to keep this command and to carry it out, apart from its text. */
    long workBytes() {
        return (long) size * RequestBudget.ITEM_BYTES;
    }

    private int from(int word) {
        return start + bounds[2 * word];
    }

    private int to(int word) {
        return start + bounds[2 * word + 1];
    }
}
