package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import dev.urlsieve.url.Defanged;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Tells URLs and hosts from the other things that tables hold, such as dates, file names and prose. */
final class Addresses {
    private static final Pattern URL = Pattern.compile("(?i)(https?|ftp|wss?)://[^\\s/]");
    private static final Pattern HOST = Pattern.compile(
            "(?:\\*?\\.|//)?(?:[\\w\\x80-\\xFF-]++\\.)++([\\w\\x80-\\xFF-]++)\\.?(?::\\d++)?(?:[/?]\\S*+)?");
    private static final Pattern BEFORE_ADDRESS_END =
            Pattern.compile("\\[?([\\p{XDigit}:.]+?)\\]?(?:(?<=[\\d\\]]):\\d++)?(?:[/-]\\S*+)?");
    private static final Set<String> RESERVED =
            Set.of("example", "test", "invalid", "local", "internal", "lan", "onion");

    private Addresses() {}

    static boolean isUrl(String cell) {
        return URL.matcher(restored(cell)).lookingAt();
    }

    static boolean isAddress(String cell) {
        String text = restored(cell);
        if (URL.matcher(text).lookingAt()) {
            return true;
        }
        Matcher host = HOST.matcher(text);
        if (host.matches() && isTopLevelDomain(Ascii.toLowerCase(host.group(1)))) {
            return true;
        }
        Matcher address = BEFORE_ADDRESS_END.matcher(text);
        return InetAddresses.isInetAddress(text)
                || (address.matches() && InetAddresses.isInetAddress(address.group(1)));
    }

    private static boolean isTopLevelDomain(String label) {
        return RESERVED.contains(label)
                || label.startsWith("xn--")
                || !StringUtils.isAsciiPrintable(label)
                || (InternetDomainName.isValid("a." + label)
                        && InternetDomainName.from("a." + label).hasPublicSuffix());
    }

    /** Only its start matters. */
    private static String restored(String cell) {
        byte[] text = StringUtils.left(cell, 300).getBytes(ISO_8859_1);
        return Defanged.restore(text, 0, text.length);
    }
}
