package dev.urlsieve.blacklist.pattern;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Files each pattern under the rarest few bytes of a literal that it needs. One thread may add while any number search. */
final class LiteralIndex {
    static final int SHORTEST = 3;
    private static final int COUNTERS = 1 << 16;
    private static final String COMMON_IN_URLS = "eaotisnrcl/.-";

    /** One short window slows every search, so it is taken only in place of a long one that very many share. */
    private static final double SHORT_WINDOW_COST = 100_000;

    private record Window(WindowTable table, long bytes, double cost) {}

    /** Most lists have only literals that are long enough for the first, which reads a quarter as many grams. */
    private final WindowTable longer = new WindowTable(4);

    private final WindowTable shorter = new WindowTable(1);

    /** How often each gram occurs in the literals so far. What is common there is common in URLs. */
    private char[] gramCounts = {};

    boolean isEmpty() {
        return longer.isEmpty() && shorter.isEmpty();
    }

    void add(List<UrlPattern> patterns) {
        if (gramCounts.length == 0 && !patterns.isEmpty()) {
            gramCounts = new char[COUNTERS];
        }
        List<List<List<String>>> literals =
                patterns.stream().map(UrlPattern::literals).toList();
        literals.stream().flatMap(List::stream).flatMap(List::stream).forEach(this::countGrams);
        for (int i = 0; i < patterns.size(); i++) {
            List<Window> windows = literals.get(i).stream()
                    .map(oneOf -> oneOf.stream().map(this::rarestWindow).toList())
                    .min(Comparator.comparingDouble(
                            oneOf -> oneOf.stream().mapToDouble(Window::cost).sum()))
                    .orElseThrow();
            for (Window window : windows) {
                window.table.file(patterns.get(i), window.bytes);
            }
        }
    }

    void search(byte[] text, int from, int to, Set<UrlPattern> found) {
        if (!longer.isEmpty()) {
            longer.search(text, from, to, found);
        }
        if (!shorter.isEmpty()) {
            shorter.search(text, from, to, found);
        }
    }

    private Window rarestWindow(String literal) {
        byte[] text = literal.getBytes(ISO_8859_1);
        int length = Math.min(text.length, Long.BYTES);
        WindowTable table = length >= longer.shortest ? longer : shorter;
        Window best = null;
        for (int at = 0; at + length <= text.length; at++) {
            long bytes = WindowTable.window(text, at, length);
            double grams = 0;
            for (int offset = 0; offset < Integer.BYTES; offset++) {
                grams += commonness((int) (bytes >>> (Byte.SIZE * offset)));
            }
            // Sharing a window is worse than a common gram: it costs a whole match, and not a look-up.
            double cost = (grams + 1_000.0 * table.patternsUnder(bytes)) * Math.pow(4, Long.BYTES - length)
                    + (table == shorter ? SHORT_WINDOW_COST : 0);
            if (best == null || cost < best.cost) {
                best = new Window(table, bytes, cost);
            }
        }
        return requireNonNull(best);
    }

    /** Counts are capped, so that among many patterns alike the window that differs still wins. */
    private double commonness(int gram) {
        double byLetters = 1;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            byLetters *= COMMON_IN_URLS.indexOf((gram >>> shift) & 0xFF) >= 0 ? 2 : 1;
        }
        return byLetters * (1 + gramCounts[WindowTable.slot(gram, COUNTERS)]);
    }

    private void countGrams(String literal) {
        byte[] text = literal.getBytes(ISO_8859_1);
        for (int at = 0; at + Integer.BYTES <= text.length; at++) {
            int counter = WindowTable.slot((int) WindowTable.window(text, at, Integer.BYTES), COUNTERS);
            gramCounts[counter] = (char) Math.min(gramCounts[counter] + 1, 100);
        }
    }
}
