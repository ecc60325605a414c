package dev.urlsieve.blacklist.pattern;

import com.google.common.base.Ascii;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.urlsieve.url.InvalidUrlException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A regular expression on RE2/J, whose time is linear in the URL. It is tried on the host alone and on the URL. */
final class Regex implements Expression {
    private static final int BYTES_AN_INSTRUCTION = 200;

    private final Pattern pattern;
    private final List<List<String>> literals;
    private final List<String> schemes = new ArrayList<>(List.of("http://"));

    Regex(String text, boolean matchesCase) throws InvalidUrlException {
        // First, since RE2/J would run out of memory while it compiled ((a{999}){999}){999}.
        literals = RegexOutline.literalsOf(text);
        try {
            pattern = Pattern.compile(text, matchesCase ? 0 : Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw new InvalidUrlException("the regular expression is not in RE2's syntax: " + e.getDescription());
        }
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
        return pattern.matcher(url.host()).find()
                || url.spellings().stream()
                        .anyMatch(spelling -> schemes.stream()
                                .anyMatch(scheme ->
                                        pattern.matcher(scheme + spelling).find()));
    }

    @Override
    public List<List<String>> literals() {
        return literals;
    }

    @Override
    public long memoryBytes() {
        return (long) BYTES_AN_INSTRUCTION * pattern.programSize();
    }
}
