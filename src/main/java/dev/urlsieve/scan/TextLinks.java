package dev.urlsieve.scan;

import com.google.common.base.CharMatcher;
import com.google.common.base.Verify;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.parser.Parser;
import org.nibor.autolink.LinkExtractor;
import org.nibor.autolink.LinkSpan;
import org.nibor.autolink.LinkType;

/**
 * Finds links in running text, in linear time. Autolink says where each ends. The starts are found here, since it knows
 * no bare domains, and takes a word that runs into "http" for a scheme.
 */
final class TextLinks {
    private static final String HTTP = "http://";
    private static final LinkExtractor ENDS =
            LinkExtractor.builder().linkTypes(EnumSet.of(LinkType.URL)).build();
    private static final String SCHEME = "(?i:h(?:tt|xx)ps?|ftp|wss?)://";

    /**
     * Scripts that are written with no spaces are left out, as a bare name would take in the words around it. So is all
     * above U+FFFF, of which a look-behind sees only half, so that each letter would begin another search.
     */
    private static final String IN_LABEL =
            "[\\p{L}\\p{M}\\p{N}_\\-&&[^\\u0E00-\\u0E7F\\u2E80-\\uD7AF\\x{10000}-\\x{10FFFF}]]";

    private static final Pattern START =
            Pattern.compile("(?<scheme>%s)|(?<!%2$s)(?<!%2$s\\.)%2$s++(?:\\.%2$s++)++".formatted(SCHEME, IN_LABEL));
    private static final Pattern AUTHORITY =
            Pattern.compile("[/\\\\]*+(?:[^/\\\\?#\\s<>\"]*@)?(?<host>\\[[\\p{XDigit}:.]++\\]"
                    + "|(?:[\\p{L}\\p{M}\\p{N}\\p{Cf}\\p{So}_.%\\u3002\\uFF0E\\uFF61-]|\\[\\.\\])*+)(?::\\d++)?");
    private static final Pattern PORT = Pattern.compile(":\\d{2,5}+");

    /** Not the /24 of a network. */
    private static final Pattern PATH = Pattern.compile("/(?!\\d{1,2}+\\b)\\S");

    private static final Pattern REST_OF_MAILBOX = Pattern.compile("[\\w+.-]{0,64}+@");

    /** What ends a link besides what autolink knows: other languages' punctuation, the next link of a list, and one in Markdown. */
    private static final Pattern STOP = Pattern.compile(
            "[\\s\\u00AB\\u00BB\\u2018-\\u201F\\u2026\\u3001-\\u3011\\uFF01-\\uFF1F]|\\[(?=[^\\[\\]]*+\\]\\()|\\]\\(|[,;|](?="
                    + SCHEME + ")|$");

    private static final Pattern MARKDOWN_ESCAPE = Pattern.compile("\\\\(\\p{Punct})");

    /** Which links are taken, and how. */
    enum Reading {
        PROSE,
        /** In a script or a style dots mean other things, so a name needs // before it. */
        CODE,
        ALL_AS_GUESSES
    }

    private final String text;
    private final Links links;
    private final Reading reading;
    private int nextStop = -1;

    private TextLinks(String text, Links links, Reading reading) {
        this.text = text;
        this.links = links;
        this.reading = reading;
    }

    /** It isn't known whether the text will be rendered, so it is also read as it stands. */
    static void findInMarkdown(String text, Links links) {
        String rendered = Parser.unescapeEntities(MARKDOWN_ESCAPE.matcher(text).replaceAll("$1"), true);
        find(rendered, links, Reading.PROSE);
        if (!rendered.equals(text)) {
            find(text, links, Reading.ALL_AS_GUESSES);
        }
    }

    static void find(String text, Links links, Reading reading) {
        TextLinks finder = new TextLinks(text, links, reading);
        Matcher start = START.matcher(text);
        for (int at = 0; at < text.length() && start.find(at); ) {
            at = start.group("scheme") == null
                    ? finder.takeBareName(start.start(), start.end())
                    : finder.takeUrl(start.start(), start.end());
        }
    }

    /** Returns where to go on, as does the next. */
    private int takeUrl(int start, int afterScheme) {
        Matcher authority = AUTHORITY.matcher(text).region(afterScheme, text.length());
        Verify.verify(authority.lookingAt());
        String host = authority.group("host");
        int ascii = CharMatcher.ascii().negate().indexIn(host);
        if (ascii > 0 && BareNames.hasKnownEnding(host.substring(0, ascii))) {
            // The next word may follow with no space.
            take(start, afterScheme, authority.end(), true);
            return take(start, afterScheme, authority.start("host") + ascii, false);
        }
        return take(start, afterScheme, authority.end(), false);
    }

    private int takeBareName(int from, int to) {
        // Markdown's emphasis, and dashes.
        String name = StringUtils.stripStart(text.substring(from, to), "_-");
        int start = to - name.length();
        name = StringUtils.stripEnd(name, "_-");
        int end = start + name.length();
        boolean isMailbox = text.startsWith("@", from - 1) || at(REST_OF_MAILBOX, to) > to;
        boolean followsSlashes = text.startsWith("//", from - 2);
        if ((reading == Reading.CODE && !followsSlashes) || isMailbox || text.startsWith("://", to)) {
            return from + 1;
        }
        int hostEnd = at(PORT, end);
        BareNames.Likelihood likelihood = BareNames.of(name, at(PATH, hostEnd) > hostEnd);
        if (likelihood == BareNames.Likelihood.NONE) {
            // The next sentence may follow with no space.
            int dot = name.lastIndexOf('.');
            if (dot > 0
                    && dot + 1 < name.length()
                    && Character.isUpperCase(name.charAt(dot + 1))
                    && BareNames.of(name.substring(0, dot), false) != likelihood) {
                take(start, start, start + dot, true);
            }
            return from + 1;
        }
        boolean isFileOrCall = (text.startsWith("/", from - 1) && !followsSlashes)
                || text.startsWith("\\", from - 1)
                || text.startsWith("(", end);

        return Math.max(
                from + 1, take(start, start, hostEnd, isFileOrCall || likelihood == BareNames.Likelihood.GUESS));
    }

    private int take(int start, int afterScheme, int hostEnd, boolean isGuess) {
        boolean goesOn = hostEnd < text.length() && "/?#\\".indexOf(text.charAt(hostEnd)) >= 0;
        Iterator<LinkSpan> found = ENDS.extractLinks(
                        new AfterHttp(text, afterScheme, goesOn ? stopAfter(hostEnd) : hostEnd))
                .iterator();
        if (!found.hasNext()) {
            return afterScheme;
        }
        int end = afterScheme + found.next().getEndIndex() - HTTP.length();
        String whole = text.substring(start, end);
        String marks = !goesOn || text.startsWith("_", start - 1) ? "*~|_" : "*~|";
        String link = marks.indexOf(text.charAt(end - 1)) < 0 ? whole : StringUtils.stripEnd(whole, marks + ".,:;!?");
        String scheme = start == afterScheme ? HTTP : "";
        links.add(link, scheme + link, isGuess || reading == Reading.ALL_AS_GUESSES);
        if (link.length() < whole.length()) {
            links.add(whole, scheme + whole, true);
        }
        return end;
    }

    private int stopAfter(int from) {
        if (nextStop < from) {
            Matcher stop = STOP.matcher(text);
            nextStop = stop.find(from) ? stop.start() : text.length();
        }
        return nextStop;
    }

    /** Where a match that begins there ends. With none, there. */
    private int at(Pattern pattern, int from) {
        Matcher match = pattern.matcher(text).region(from, text.length());
        return match.lookingAt() ? match.end() : from;
    }

    /** A part of the text with a scheme before it. A copy would take time for all that follows the link's end too. */
    private record AfterHttp(String text, int from, int to) implements CharSequence {
        @Override
        public int length() {
            return HTTP.length() + to - from;
        }

        @Override
        public char charAt(int index) {
            return index < HTTP.length() ? HTTP.charAt(index) : text.charAt(from + index - HTTP.length());
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return toString().substring(start, end);
        }

        @Override
        public String toString() {
            return HTTP + text.substring(from, to);
        }
    }
}
