package dev.urlsieve.blacklist.pattern;

import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads just enough of a regular expression to bound its size and to find literals that it needs. RE2/J keeps its own
 * parser private. It may miss a literal, but never names one that isn't needed.
 */
final class RegexOutline {
    /** Characters and classes, with counted repeats written out. A match costs up to this for each byte of a URL. */
    static final int MAX_SIZE = 1_000;

    private static final int MAX_NESTING = 50;
    private static final Pattern GROUP_START = Pattern.compile("\\((\\?(P?<\\w++>|[a-zA-Z-]*+:?))?");
    private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{(\\d{1,4})(?:,(\\d{0,4}))?\\})\\??");
    private static final Pattern NO_LITERAL = Pattern.compile("(?s)[.^$]"
            + "|\\[\\^?+\\]?+(?:\\[:\\^?\\w++:\\]|\\\\.|[^\\]])*+\\]"
            + "|\\\\(?:[xpP]\\{[^}]*+\\}|x..|[pP].|\\d++|[a-zA-Z])");

    /** @param literals as in {@link Expression#literals} */
    private record Part(List<List<String>> literals, long size) {}

    private final String text;
    private int at;

    private RegexOutline(String text) {
        this.text = text;
    }

    static List<List<String>> literalsOf(String text) throws InvalidUrlException {
        if (text.contains("\\Q")) {
            throw new InvalidUrlException("a regular expression can't quote with \\Q; escape each character");
        }
        return new RegexOutline(text).alternatives(0).literals;
    }

    private Part alternatives(int nesting) throws InvalidUrlException {
        List<Part> branches = new ArrayList<>(List.of(sequence(nesting)));
        while (at < text.length() && text.charAt(at) == '|') {
            at++;
            branches.add(sequence(nesting));
        }
        long size = checked(branches.stream().mapToLong(Part::size).sum(), nesting);
        if (branches.size() == 1) {
            return branches.get(0);
        }
        List<String> oneOfEach = branches.stream()
                .flatMap(
                        branch -> branch.literals.stream()
                                .max(Comparator.comparingInt(RegexOutline::shortest))
                                .orElse(List.of(""))
                                .stream())
                .toList();
        return new Part(List.of(oneOfEach), size);
    }

    private Part sequence(int nesting) throws InvalidUrlException {
        List<List<String>> literals = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        long size = checked(0, nesting);
        while (at < text.length() && text.charAt(at) != '|' && text.charAt(at) != ')') {
            Part atom = groupOrClass(nesting);
            char letter = atom == null ? letter() : 0;
            Matcher repeat = take(REPEAT);
            boolean isNeeded = repeat == null || isAtLeastOnce(repeat);
            size = checked(size + (atom == null ? 1 : atom.size) * (repeat == null ? 1 : copies(repeat)), nesting);
            if (isNeeded && atom == null) {
                run.append(letter);
            } else if (isNeeded && atom != null) {
                literals.addAll(atom.literals);
            }
            if (atom != null || repeat != null) {
                endRun(run, literals);
            }
        }
        endRun(run, literals);
        return new Part(literals, size);
    }

    /** Null at a character that stands for itself. */
    private @Nullable Part groupOrClass(int nesting) throws InvalidUrlException {
        Matcher start = take(GROUP_START);
        if (start == null) {
            return take(NO_LITERAL) == null ? null : new Part(List.of(), 1);
        }
        Part group = alternatives(nesting + 1);
        at = Math.min(at + 1, text.length());
        // After "(?i)" a repeat applies to what came before, which has been counted as needed once.
        if (group.size == 0 && take(REPEAT) != null) {
            throw new InvalidUrlException("the regular expression repeats an empty group");
        }
        return new Part(group.literals, Math.max(1, group.size));
    }

    private char letter() {
        at += text.charAt(at) == '\\' && at + 1 < text.length() ? 2 : 1;
        return text.charAt(at - 1);
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher found = token.matcher(text).region(at, text.length());
        if (!found.lookingAt()) {
            return null;
        }
        at = found.end();
        return found;
    }

    private static boolean isAtLeastOnce(Matcher repeat) {
        return repeat.group().startsWith("+") || NumberUtils.toInt(repeat.group(1)) > 0;
    }

    private static int copies(Matcher repeat) {
        return NumberUtils.max(1, NumberUtils.toInt(repeat.group(1)), NumberUtils.toInt(repeat.group(2)));
    }

    private static void endRun(StringBuilder run, List<List<String>> literals) {
        if (!run.isEmpty()) {
            literals.add(List.of(run.toString()));
            run.setLength(0);
        }
    }

    private static int shortest(List<String> texts) {
        return texts.stream().mapToInt(String::length).min().orElse(0);
    }

    private static long checked(long size, int nesting) throws InvalidUrlException {
        if (size > MAX_SIZE || nesting > MAX_NESTING) {
            throw new InvalidUrlException(
                    "a regular expression can have %d characters with its repeats written out, and %d nested groups"
                            .formatted(MAX_SIZE, MAX_NESTING));
        }
        return size;
    }
}
