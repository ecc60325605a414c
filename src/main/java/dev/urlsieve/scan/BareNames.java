package dev.urlsieve.scan;

import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Tells a host name that is written with no scheme from other words with dots in them. */
final class BareNames {
    enum Likelihood {
        NONE,
        GUESS,
        LINK
    }

    /** These are top-level domains too, but after a dot they are more often a file's type, a word or a name in code. */
    private static final Set<String> AMBIGUOUS_ENDINGS = Set.of(
            StringUtils.split(
                    "am as at be by call cc click data date do email id in is it java link map md me ml mov my name new next no now"
                            + " open pl pm properties ps py read rs run save search sh so style target tf to top total us zip"));

    private static final Set<String> RESERVED_ENDINGS = Set.of("example", "invalid", "localhost", "test");
    private static final int MAX_CHARS = 253;

    private BareNames() {}

    /** @param hasPath whether a path follows it */
    static Likelihood of(String name, boolean hasPath) {
        if (name.length() > MAX_CHARS) {
            return Likelihood.NONE;
        }
        if (InetAddresses.isInetAddress(name)) {
            // It may be a version number.
            return hasPath ? Likelihood.LINK : Likelihood.GUESS;
        }
        if (name.regionMatches(true, 0, "www.", 0, "www.".length()) && name.lastIndexOf('.') > "www.".length()) {
            return Likelihood.LINK;
        }
        if (!hasKnownEnding(name)) {
            return Likelihood.NONE;
        }
        String ending = StringUtils.substringAfterLast(name, '.');
        boolean isPlain = StringUtils.isAllLowerCase(ending) && !AMBIGUOUS_ENDINGS.contains(ending);
        return hasPath || isPlain ? Likelihood.LINK : Likelihood.GUESS;
    }

    static boolean hasKnownEnding(String name) {
        String[] labels = StringUtils.split(StringUtils.right(name, MAX_CHARS).toLowerCase(Locale.ROOT), '.');
        if (labels.length < 2) {
            return false;
        }
        String ending = labels[labels.length - 1];
        // Some registries, such as .za, are listed only with their second level.
        return RESERVED_ENDINGS.contains(ending)
                || Stream.of("a." + ending, labels[labels.length - 2] + "." + ending)
                        .anyMatch(it -> InternetDomainName.isValid(it)
                                && InternetDomainName.from(it).hasRegistrySuffix());
    }
}
