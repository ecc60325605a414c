package dev.urlsieve.filter;

import com.google.common.collect.ImmutableSortedMap;
import java.time.Duration;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The sites that a seen-set has made new again.
 *
 * @param salts by host, or by a dot and a domain
 */
public record ForgottenSites(SortedMap<String, Long> salts) {
    public static final ForgottenSites NONE = new ForgottenSites(ImmutableSortedMap.of());

    /** All are written again at each change, and on a cluster they are part of its list of filters. */
    private static final int MOST = 10_000;

    private static final long REPEAT_MILLIS = Duration.ofMinutes(5).toMillis();

    public static String site(String name, boolean isDomain) {
        return isDomain ? "." + name : name;
    }

    public static boolean isDomain(String site) {
        return site.startsWith(".");
    }

    public static String nameOf(String site) {
        return isDomain(site) ? site.substring(1) : site;
    }

    /** The low halves of a hash of the request, and of the time, so that a repeat can be told. */
    public static long salt(long request, long nowMillis) {
        return request << Integer.SIZE | Integer.toUnsignedLong((int) nowMillis);
    }

    /** A site that the same request has just forgotten keeps its salt, so that a repeat forgets nothing more. */
    public ForgottenSites with(Collection<String> sites, long salt) {
        SortedMap<String, Long> more = new TreeMap<>(salts);
        sites.forEach(site -> more.merge(site, salt, (old, given) -> isRepeat(old, given) ? old : given));
        if (more.size() > MOST) {
            throw new Refusal(
                    Refusal.Kind.NO_SPACE,
                    "A filter can forget " + MOST + " different sites. To forget more, clear it or give it a ttl.");
        }
        return new ForgottenSites(ImmutableSortedMap.copyOfSorted(more));
    }

    private static boolean isRepeat(long old, long given) {
        return old >>> Integer.SIZE == given >>> Integer.SIZE
                && Math.abs((long) ((int) given - (int) old)) <= REPEAT_MILLIS;
    }
}
