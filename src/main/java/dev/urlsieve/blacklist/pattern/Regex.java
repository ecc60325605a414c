package dev.urlsieve.blacklist.pattern;

import com.google.common.base.Ascii;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A regular expression on RE2/J, whose time is linear in the URL. It is tried on the host alone and on the URL. */
final class Regex implements Expression {
    private static final int BYTES_AN_INSTRUCTION = 200;
    private static final int MAX_LOOKAHEADS = 4;

    /** With no group inside. RE2 has none, but Adblock's expressions are JavaScript's. */
    static final java.util.regex.Pattern LOOKAHEAD =
            java.util.regex.Pattern.compile("(?<!\\\\)\\(\\?([=!])([^()]++)\\)");

    /** It is tested where the rest of the expression first matches, so it may miss a match but never adds one. */
    private record Lookahead(String group, boolean mustMatch, Pattern pattern) {}

    private final Pattern pattern;
    private final List<Lookahead> lookaheads = new ArrayList<>();
    private final List<List<String>> literals;
    private final List<String> schemes = new ArrayList<>(List.of("http://"));

    Regex(String text, boolean matchesCase, boolean takesLookaheads) throws InvalidUrlException {
        StringBuilder rest = new StringBuilder();
        var found = LOOKAHEAD.matcher(text);
        while (takesLookaheads && lookaheads.size() < MAX_LOOKAHEADS && found.find()) {
            String group = "ahead" + lookaheads.size();
            lookaheads.add(new Lookahead(group, found.group(1).equals("="), compile(found.group(2), matchesCase)));
            found.appendReplacement(rest, "(?P<" + group + ">)");
        }
        pattern = compile(found.appendTail(rest).toString(), matchesCase);
        literals = RegexOutline.literalsOf(pattern.pattern());
        if (pattern.matcher("").find()) {
            throw new InvalidUrlException("the regular expression matches the empty string");
        }
        if (StringUtils.containsAny(Ascii.toLowerCase(text), ':', 'h')) {
            schemes.add("https://");
        }
        // squidGuard shows its expressions a URL with no scheme.
        if (text.contains("/") && text.contains("^")) {
            schemes.add("");
        }
    }

    @Override
    public boolean matches(UrlText url) {
        return isFoundIn(url.host())
                || url.spellings().stream()
                        .anyMatch(spelling -> schemes.stream().anyMatch(scheme -> isFoundIn(scheme + spelling)));
    }

    @Override
    public List<List<String>> literals() {
        return literals;
    }

    @Override
    public long memoryBytes() {
        return BYTES_AN_INSTRUCTION
                * (pattern.programSize()
                        + lookaheads.stream()
                                .mapToLong(it -> it.pattern.programSize())
                                .sum());
    }

    private boolean isFoundIn(String text) {
        Matcher match = pattern.matcher(text);
        return match.find()
                && lookaheads.stream().allMatch(ahead -> {
                    int at = match.start(ahead.group);
                    return at < 0 || ahead.pattern.matcher(text.substring(at)).lookingAt() == ahead.mustMatch;
                });
    }

    private static Pattern compile(String text, boolean matchesCase) throws InvalidUrlException {
        // First, since RE2/J would run out of memory while it compiled ((a{999}){999}){999}.
        RegexOutline.literalsOf(text);
        try {
            return Pattern.compile(text, matchesCase ? 0 : Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw new InvalidUrlException("the regular expression is not in RE2's syntax: " + e.getDescription());
        }
    }
}
