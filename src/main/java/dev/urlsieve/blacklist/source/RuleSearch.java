package dev.urlsieve.blacklist.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.TargetParser;
import dev.urlsieve.url.DisplayedUrl;
import dev.urlsieve.url.InvalidUrlException;
import java.util.Locale;
import java.util.function.Predicate;

/** Finds rules by any part of their pattern or reason, in any letter case, or by an entry as a person would type it. */
final class RuleSearch implements Predicate<Rule> {
    private final String text;
    private final String asPattern;

    RuleSearch(String typed) {
        text = typed.strip().toLowerCase(Locale.ROOT);
        asPattern = patternOf(typed);
    }

    @Override
    public boolean test(Rule rule) {
        String pattern = Ascii.toLowerCase(rule.pattern());
        return pattern.contains(text)
                || pattern.contains(asPattern)
                || (rule.reason() != null
                        && rule.reason().toLowerCase(Locale.ROOT).contains(text))
                || (!CharMatcher.ascii().matchesAllOf(text) && readable(pattern).contains(text));
    }

    private String patternOf(String typed) {
        byte[] entry = typed.getBytes(UTF_8);
        try {
            return Ascii.toLowerCase(
                    new TargetParser(false).parse(entry, 0, entry.length, null).pattern());
        } catch (InvalidUrlException noEntry) {
            return text;
        }
    }

    private static String readable(String pattern) {
        return DisplayedUrl.of(pattern).toLowerCase(Locale.ROOT);
    }
}
