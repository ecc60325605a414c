package dev.urlsieve.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.urlsieve.bytes.ByteBuilder;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** How a wrapper writes the URL that it leads to. All text has one character for each byte. */
enum WrapperEncoding {
    /** The value of a query parameter. */
    PARAMETER {
        @Override
        String decode(String text) {
            return unescape(text);
        }
    },

    /** The rest of the path, which is sometimes escaped as a whole. */
    ESCAPED {
        @Override
        String decode(String text) {
            return ESCAPED_SCHEME.matcher(text).lookingAt() ? unescape(text) : text;
        }
    },

    /** The host is the wrapper's first label, with "-" for a dot and "--" for a hyphen. The path is the same. */
    HOST_LABEL {
        @Override
        String decode(String text) {
            String label = text.substring(0, text.indexOf('.'));
            return HYPHENS.matcher(label).replaceAll(run -> run.group().length() == 1 ? "." : "-")
                    + text.substring(text.indexOf('/'));
        }
    },

    /** Escapes with "-" for "%", and "_" for a slash. */
    PROOFPOINT_V2 {
        @Override
        String decode(String text) {
            return unescape(text.replace('-', '%').replace('_', '/'));
        }
    },

    /** {@code URL__;LETTERS!}: each star in the URL stands for the next of the letters, which are in base64. */
    PROOFPOINT_V3 {
        @Override
        String decode(String text) {
            int end = text.lastIndexOf("__;");
            if (end < 0) {
                return text;
            }
            String encoded = StringUtils.substringBefore(text.substring(end + "__;".length()), '!');
            boolean isBase64 = BASE64.matcher(encoded).matches() && encoded.length() % 4 != 1;
            ByteBuffer letters = ByteBuffer.wrap(Base64.getUrlDecoder().decode(isBase64 ? encoded : ""));
            return STARS.matcher(text.substring(0, end)).replaceAll(stars -> {
                // "**A" is a run of two letters, "**B" of three, and so on.
                int run = stars.group(1) == null ? 1 : BASE64_DIGITS.indexOf(stars.group(1)) + 2;
                byte[] taken = new byte[Math.min(run, letters.remaining())];
                letters.get(taken);
                return Matcher.quoteReplacement(new String(taken, ISO_8859_1));
            });
        }
    };

    private static final Pattern ESCAPED_SCHEME = Pattern.compile("(?i)https?%3A");
    private static final Pattern HYPHENS = Pattern.compile("--?");
    private static final Pattern BASE64 = Pattern.compile("[\\w-]*+");
    private static final Pattern STARS = Pattern.compile("\\*(?:\\*([\\w-]))?");
    private static final String BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

    abstract String decode(String text);

    private static String unescape(String text) {
        ByteBuilder decoded = new ByteBuilder();
        Escapes.decodeOnce(text.getBytes(ISO_8859_1), 0, text.length(), decoded);
        return new String(decoded.array(), 0, decoded.length(), ISO_8859_1);
    }
}
