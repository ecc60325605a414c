package dev.urlsieve.blacklist.pattern;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Adblock's own syntax: "*" is any text, "^" a separator or the end, "|" an end of the URL, "||" a label's start. */
final class Glob implements Expression {
    private enum Start {
        ANYWHERE,
        URL,
        LABEL
    }

    private static final Pattern WHOLE_NAME = Pattern.compile("\\|\\|[\\w.-]+\\.[\\w-]*[a-z0-9]");
    private static final Pattern SITE = Pattern.compile("\\|\\|([\\w-]++\\.[\\w.-]*\\w)[/^:]");

    private final Start start;
    private final boolean endsWithUrl;

    /** So that {@code ||t.co} doesn't block t.com. */
    private final boolean endsWithLabel;

    private final boolean matchesCase;
    private final List<String> schemes;

    /** What stands between the stars. */
    private final String[] parts;

    Glob(String text, boolean matchesCase) {
        this.matchesCase = matchesCase;
        start = text.startsWith("||") ? Start.LABEL : text.startsWith("|") ? Start.URL : Start.ANYWHERE;
        String body = text.substring(start == Start.LABEL ? 2 : start == Start.URL ? 1 : 0);
        endsWithUrl = body.endsWith("|");
        endsWithLabel = WHOLE_NAME.matcher(text).matches();
        parts = (endsWithUrl ? StringUtils.chop(body) : body).split("\\*+", -1);
        if (start == Start.LABEL || (start == Start.URL && !text.startsWith("|http"))) {
            schemes = List.of("");
        } else {
            schemes = text.contains(":") || text.contains("http") ? List.of("http://", "https://") : List.of("http://");
        }
    }

    /** The host that every matching URL is on or under, if the glob names one. */
    static @Nullable String siteOf(String text) {
        Matcher site = SITE.matcher(text);
        return site.lookingAt() ? site.group(1) : null;
    }

    @Override
    public boolean matches(UrlText url) {
        for (String spelling : url.spellings()) {
            String text = matchesCase ? spelling : Ascii.toLowerCase(spelling);
            for (String scheme : schemes) {
                if (matches(scheme + text, url.host().length())) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public List<List<String>> literals() {
        return Stream.of(parts)
                .flatMap(part -> Stream.of(StringUtils.split(part, '^')))
                .map(List::of)
                .toList();
    }

    @Override
    public long memoryBytes() {
        return Stream.of(parts).mapToLong(part -> 48 + part.length()).sum();
    }

    /** Taking each part as early as possible leaves the most for the rest, so nothing is tried twice. */
    private boolean matches(String text, int hostLength) {
        int at = 0;
        for (int part = 0; part < parts.length && at >= 0; part++) {
            at = find(part, text, at, hostLength);
        }
        return at >= 0;
    }

    /** Where the part's first match ends, or -1. */
    private int find(int part, String text, int from, int hostLength) {
        Start anchor = part == 0 ? start : Start.ANYWHERE;
        int last = anchor == Start.URL ? 0 : anchor == Start.LABEL ? hostLength - 1 : text.length();
        for (int at = from; at <= last; at++) {
            boolean mayStart = anchor != Start.LABEL || at == 0 || text.charAt(at - 1) == '.' || text.charAt(at) == '.';
            int end = mayStart ? endOf(parts[part], text, at) : -1;
            if (end >= 0 && (part < parts.length - 1 || mayEndAt(text, end))) {
                return end;
            }
        }
        return -1;
    }

    private boolean mayEndAt(String text, int end) {
        return end == text.length()
                || !(endsWithUrl || (endsWithLabel && text.charAt(end) != '.' && !isSeparator(text.charAt(end))));
    }

    private static int endOf(String part, String text, int from) {
        int at = from;
        for (int i = 0; i < part.length(); i++) {
            char wanted = part.charAt(i);
            if (at < text.length() && (wanted == '^' ? isSeparator(text.charAt(at)) : text.charAt(at) == wanted)) {
                at++;
            } else if (at < text.length() || wanted != '^') {
                return -1;
            }
        }
        return at;
    }

    private static boolean isSeparator(char c) {
        return !Character.isLetterOrDigit(c) && c != '_' && c != '-' && c != '.' && c != '%';
    }
}
