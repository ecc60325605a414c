package dev.urlsieve.url;

import com.google.common.base.Utf8;
import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.bytes.ByteScan;

/**
 * The WHATWG URL Standard's parser for absolute http, https, ftp, ws and wss URLs, on UTF-8 bytes. Text with no
 * scheme is read as http if its host has a dot. Not thread-safe: each call overwrites the last one's result.
 */
final class UrlParser {
    private static final int MAX_PORT = 65_535;
    private static final String NOT_A_URL = "there is no scheme such as https:// and no host name such as example.com";

    private final ParsedUrl url = new ParsedUrl();
    private final ByteBuilder out = url.text;
    private final ByteBuilder withoutTabs = new ByteBuilder();

    ParsedUrl parse(byte[] text, int from, int to) throws InvalidUrlException {
        return parse(text, from, to, false);
    }

    /** With {@code allowBareWord}, text with no scheme needs no dot either. */
    ParsedUrl parse(byte[] text, int from, int to, boolean allowBareWord) throws InvalidUrlException {
        int start = from;
        int end = to;
        while (start < end && isSpaceOrControl(text[start])) {
            start++;
        }
        while (start < end && isSpaceOrControl(text[end - 1])) {
            end--;
        }
        if (start == end) {
            throw new InvalidUrlException("the URL is blank");
        }
        SeveralUrls.refuse(text, start, end);
        if (ByteScan.indexOfUnprintable(text, start, end) == end) {
            parseClean(text, start, end, allowBareWord);
        } else {
            removeTabsAndLineBreaks(text, start, end);
            parseClean(withoutTabs.array(), 0, withoutTabs.length(), allowBareWord);
        }
        return url;
    }

    private void removeTabsAndLineBreaks(byte[] text, int from, int to) throws InvalidUrlException {
        if (!Utf8.isWellFormed(text, from, to - from)) {
            throw new InvalidUrlException("the text is not UTF-8; save it as UTF-8");
        }
        withoutTabs.truncate(0);
        for (int at = from; at < to; at++) {
            if (text[at] != '\t' && text[at] != '\n' && text[at] != '\r') {
                withoutTabs.append(text[at]);
            }
        }
    }

    private void parseClean(byte[] text, int from, int to, boolean allowBareWord) throws InvalidUrlException {
        int colon = schemeEnd(text, from, to);
        Scheme stated = colon < 0 ? null : Scheme.named(text, from, colon);
        Scheme scheme = stated == null ? Scheme.HTTP : stated;

        int afterScheme = stated == null ? from : colon + 1;
        int authority = afterScheme;
        while (authority < to && Ascii.isSlash(text[authority])) {
            authority++;
        }
        int fragment = ByteScan.indexOf(text, authority, to, '#');
        int query = ByteScan.indexOf(text, authority, fragment, '?');
        int path = ByteScan.indexOfEither(text, authority, query, '/', '\\');
        if (stated == null) {
            checkSchemeless(text, from, colon, authority, path);
        }

        out.truncate(0);
        out.appendAscii(scheme.prefix);
        boolean dotted = parseAuthority(text, authority, path, scheme);
        if (stated == null && !dotted && !allowBareWord) {
            throw new InvalidUrlException(NOT_A_URL);
        }
        url.hadScheme = stated != null;
        url.hadPath = path < query;
        parsePath(text, path, query);
        url.queryStart = out.length();
        EncodeSet.QUERY.encode(text, query, fragment, out);
        url.fragmentStart = out.length();
        EncodeSet.FRAGMENT.encode(text, fragment, to, out);
    }

    /** The colon after something shaped like a scheme, or -1. */
    private static int schemeEnd(byte[] text, int from, int to) {
        if (!Ascii.isLetter(text[from])) {
            return -1;
        }
        for (int at = from; at < to; at++) {
            byte b = text[at];
            if (!Ascii.isLetter(b) && !Ascii.isDigit(b) && b != '+' && b != '-' && b != '.') {
                return b == ':' ? at : -1;
            }
        }
        return -1;
    }

    private static void checkSchemeless(byte[] text, int from, int colon, int authority, int path)
            throws InvalidUrlException {
        if (colon >= 0 && (colon + 1 == path || port(text, colon + 1, path) < 0)) {
            throw new InvalidUrlException("the scheme is not http, https, ftp, ws or wss");
        }
        if (text[from] == '"' || text[from] == '\'') {
            throw new InvalidUrlException("the URL is in quotation marks; take them off");
        }
        int slashes = authority - from;
        if (slashes == 1 || authority == path || text[authority] == '.') {
            throw new InvalidUrlException("this is a relative URL; send the absolute one");
        }
        if (slashes == 0 && ByteScan.indexOf(text, authority, path, '@') < path) {
            throw new InvalidUrlException("this looks like an e-mail address; a URL with a user name needs a scheme");
        }
    }

    private boolean parseAuthority(byte[] text, int from, int to, Scheme scheme) throws InvalidUrlException {
        url.userInfoStart = out.length();
        int host = from;
        if (ByteScan.indexOf(text, from, to, '@') < to) {
            host = ByteScan.lastIndexOf(text, from, to, '@') + 1;
            parseUserInfo(text, from, host - 1);
        }
        int afterBrackets = host < to && text[host] == '[' ? ByteScan.indexOf(text, host, to, ']') : host;
        int colon = ByteScan.indexOf(text, afterBrackets, to, ':');

        url.hostStart = out.length();
        boolean dotted = HostParser.parse(text, host, colon, out);
        url.portStart = out.length();
        if (colon + 1 < to) {
            int port = port(text, colon + 1, to);
            if (port < 0 || port > MAX_PORT) {
                throw new InvalidUrlException("the port is not a number from 0 to " + MAX_PORT);
            }
            if (port != scheme.defaultPort) {
                out.appendAscii(":" + port);
            }
        }
        return dotted;
    }

    private void parseUserInfo(byte[] text, int from, int to) {
        int colon = ByteScan.indexOf(text, from, to, ':');
        EncodeSet.USERINFO.encode(text, from, colon, out);
        if (colon + 1 < to) {
            out.append(':');
            EncodeSet.USERINFO.encode(text, colon + 1, to, out);
        }
        if (out.length() > url.userInfoStart) {
            out.append('@');
        }
    }

    /** Returns -1 for anything but digits, and no more than one past the largest port. */
    private static int port(byte[] text, int from, int to) {
        int port = 0;
        for (int at = from; at < to; at++) {
            if (!Ascii.isDigit(text[at])) {
                return -1;
            }
            port = Math.min(port * 10 + text[at] - '0', MAX_PORT + 1);
        }
        return port;
    }

    private void parsePath(byte[] text, int from, int to) {
        url.pathStart = out.length();
        if (from == to) {
            out.append('/');
        } else if (PlainText.runEnd(text, from, to) == to) {
            out.append(text, from, to);
        } else {
            int slash = from;
            while (slash < to) {
                int next = ByteScan.indexOfEither(text, slash + 1, to, '/', '\\');
                out.append('/');
                EncodeSet.PATH.encode(text, slash + 1, next, out);
                slash = next;
            }
            DotSegments.resolve(out, url.pathStart);
        }
    }

    private static boolean isSpaceOrControl(byte b) {
        return b >= 0 && b <= ' ';
    }
}
