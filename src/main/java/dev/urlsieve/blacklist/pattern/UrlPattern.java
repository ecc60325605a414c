package dev.urlsieve.blacklist.pattern;

import dev.urlsieve.url.InvalidUrlException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A rule that matches URLs by their text. */
public final class UrlPattern {
    public static final int MAX_CHARS = 4096;
    private static final int OVERHEAD_BYTES = 400;

    /** The only options that a stored pattern keeps. */
    private static final Pattern OPTIONS = Pattern.compile("\\$(?=[mt])(match-case)?,?(?:to=([\\w.*~|-]++))?$");

    /** The start of a literal that may lie in the scheme, which the index doesn't read. */
    private static final Pattern IN_SCHEME = Pattern.compile("(?i)^h?t{0,2}p?s?(?=:|$)");

    public final String text;
    public final boolean isRegex;
    private final Expression expression;
    private final HostCondition hosts;

    private UrlPattern(String text, boolean isRegex, Expression expression, HostCondition hosts) {
        this.text = text;
        this.isRegex = isRegex;
        this.expression = expression;
        this.hosts = hosts;
    }

    /** Takes ASCII: a bare regular expression, or else a pattern as Adblock writes it, in lower case if that is ignored. */
    public static UrlPattern compile(String text, boolean isRegex) throws InvalidUrlException {
        if (text.length() > MAX_CHARS) {
            throw new InvalidUrlException("a pattern can have at most " + MAX_CHARS + " characters");
        }
        if (isRegex) {
            return new UrlPattern(text, true, new Regex(text, false, false), HostCondition.ANY);
        }
        Matcher options = OPTIONS.matcher(text);
        boolean hasOptions = options.find();
        String body = hasOptions ? text.substring(0, options.start()) : text;
        boolean matchesCase = hasOptions && options.group(1) != null;
        String hosts = hasOptions ? options.group(2) : null;
        return new UrlPattern(
                text,
                false,
                isBetweenSlashes(body)
                        ? new Regex(body.substring(1, body.length() - 1), matchesCase, true)
                        : new Glob(body, matchesCase),
                hosts == null ? HostCondition.ANY : new HostCondition(List.of(StringUtils.split(hosts, '|'))));
    }

    /** How Adblock marks a regular expression. */
    public static boolean isBetweenSlashes(String text) {
        return text.length() > 1 && text.startsWith("/") && text.endsWith("/");
    }

    /** Only a pattern can hold one, and not a bare regular expression. */
    public static boolean hasLookahead(String regex) {
        return Regex.LOOKAHEAD.matcher(regex).find();
    }

    public boolean matches(UrlText url) {
        return expression.matches(url) && hosts.holdsFor(url.host());
    }

    /** Whether it takes two URLs that have nothing in common but what all have. */
    public boolean matchesEverything() {
        return matches(UrlText.frontPage("qzj.wxk")) && matches(UrlText.frontPage("192.0.2.1"));
    }

    /** A URL that it matches, made by putting {@code filler} for its wildcards. Null if that doesn't give one. */
    public @Nullable String example(String filler) {
        String plain = isRegex
                ? text.replaceAll("\\(\\?-?i\\)|\\((\\^\\||\\.\\+).*?\\)\\??|[\\^$\\\\]", "")
                        .replaceAll("\\.[*+]", filler)
                : StringUtils.strip(OPTIONS.matcher(text).replaceFirst(""), "|^")
                        .replace('^', '/')
                        .replace("*", filler);
        String rest = plain.replaceFirst("^(https?\\??)?://", "");
        return Stream.of(
                        rest, rest + "/", rest + filler + "/", filler + ".invalid/" + StringUtils.stripStart(rest, "/"))
                .filter(url -> url.indexOf('/') > url.indexOf('.') && url.contains("."))
                .filter(url -> matches(new UrlText(StringUtils.substringBefore(url, '/'), List.of(url))))
                .map(url -> "http://" + url)
                .findFirst()
                .orElse(null);
    }

    /** Whether every URL has to be tried against it. */
    public boolean isUnindexed() {
        return literals().isEmpty();
    }

    public long memoryBytes() {
        return OVERHEAD_BYTES + text.length() + expression.memoryBytes();
    }

    /** The host that every matching URL is on or under, if it names one. */
    public @Nullable String site() {
        return isRegex ? null : Glob.siteOf(text);
    }

    /** As {@link Expression#literals}, but only those that can be indexed. */
    List<List<String>> literals() {
        return Stream.concat(expression.literals().stream(), Stream.of(hosts.wanted()))
                .map(oneOf -> oneOf.stream()
                        .map(literal -> IN_SCHEME.matcher(literal).replaceFirst(""))
                        .toList())
                .filter(oneOf -> !oneOf.isEmpty()
                        && oneOf.stream().allMatch(literal -> literal.length() >= LiteralIndex.SHORTEST))
                .toList();
    }
}
