package dev.urlsieve.blacklist.pattern;

import com.google.common.net.InternetDomainName;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * The value of Adblock's {@code $to}: domains that a URL must be on, and after "~" those that it must not be on. A
 * name that ends in ".*" is that name under any suffix. The longest name that covers the host decides.
 */
record HostCondition(List<String> names) {
    static final HostCondition ANY = new HostCondition(List.of());

    boolean holdsFor(String host) {
        return names.stream()
                .filter(name -> covers(name.replace("~", ""), host))
                .max(Comparator.comparingInt(String::length))
                .map(name -> !name.startsWith("~"))
                .orElseGet(() -> wanted().isEmpty());
    }

    /** A matching URL holds one of these, unless there are none. */
    List<String> wanted() {
        return names.stream()
                .filter(name -> !name.startsWith("~"))
                .map(name -> name.replace("*", ""))
                .toList();
    }

    private static boolean covers(String name, String host) {
        if (!name.endsWith(".*")) {
            return ("." + host).endsWith("." + name);
        }
        String suffix = StringUtils.substringAfterLast("." + host, "." + StringUtils.chop(name));
        return InternetDomainName.isValid(suffix)
                && InternetDomainName.from(suffix).isPublicSuffix();
    }
}
