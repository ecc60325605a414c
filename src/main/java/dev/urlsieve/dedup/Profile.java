package dev.urlsieve.dedup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.url.KeyParts;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a seen-set mostly holds, from its sample. A calendar that never ends shows as one large shape, and a session id as
 * a parameter with nearly as many values as uses.
 */
public record Profile(int sampled, List<Part> hosts, List<Part> shapes, List<Param> params) {
    private static final int TOP = 20;
    private static final double Z_95 = 1.96;

    /** A run of hexadecimal digits or a long token, if it has a digit in it. */
    private static final Pattern ID = Pattern.compile(
            "(?<![A-Za-z0-9%])(?=[A-Za-z-]{0,64}[0-9])(?:[0-9a-fA-F]{8}(?:-?[0-9a-fA-F]{4}){2,64}+|[A-Za-z0-9]{16,}+)(?![A-Za-z0-9])");

    private static final Pattern ESCAPE_OR_NUMBER = Pattern.compile("%[0-9A-F]{2}|[0-9]+");
    private static final Pattern PARAM = Pattern.compile("([?&;])([^?&;=/#]*)(?:=([^&;#]*))?");

    /** The true share is within the margin of this one, 19 times out of 20. */
    public record Part(String name, double share, double margin) {}

    /** With the setting that would ignore this one too, or null if none can name it. */
    public record Param(
            String name,
            double share,
            double margin,
            int distinctValues,
            @Nullable List<String> dropParams) {}

    /** The keys are a uniform sample of a filter's {@code insertions} keys */
    public static Profile of(List<String> keys, long insertions, FilterSettings settings) {
        Multiset<String> hosts = HashMultiset.create();
        Multiset<String> shapes = HashMultiset.create();
        Multiset<String> params = HashMultiset.create();
        SetMultimap<String, String> values = HashMultimap.create();
        for (String key : keys) {
            String host = KeyParts.host(key);
            String target = key.substring(key.indexOf('/', key.indexOf("://") + "://".length()))
                    .replaceFirst("(?s)#.*", "");
            int query = target.indexOf('?') < 0 ? target.length() : target.indexOf('?');
            SortedSet<String> names = new TreeSet<>();
            for (Matcher param = PARAM.matcher(target); param.find(); ) {
                if (!param.group(2).isEmpty()
                        && (param.start() >= query || (param.group(1).equals(";") && param.group(3) != null))) {
                    names.add(param.group(2));
                    values.put(param.group(2), Strings.nullToEmpty(param.group(3)));
                }
            }
            hosts.add(host);
            params.addAll(names);
            shapes.add(host
                    + folded(target.substring(0, query).replaceAll(";[^/]*", ""))
                    + (names.isEmpty() ? "" : "?" + String.join("&", names)));
        }
        return new Profile(
                keys.size(),
                top(hosts, keys.size(), insertions),
                top(shapes, keys.size(), insertions),
                top(params, keys.size(), insertions).stream()
                        .map(it -> new Param(
                                it.name,
                                it.share,
                                it.margin,
                                values.get(it.name).size(),
                                dropping(it.name, settings)))
                        .toList());
    }

    private static String folded(String path) {
        return ESCAPE_OR_NUMBER
                .matcher(ID.matcher(path).replaceAll("{id}"))
                .replaceAll(found -> found.group().startsWith("%") ? found.group() : "{n}");
    }

    private static List<Part> top(Multiset<String> counts, int sampled, long insertions) {
        return counts.entrySet().stream()
                .sorted(Comparator.comparingInt((Multiset.Entry<String> it) -> -it.getCount())
                        .thenComparing(Multiset.Entry::getElement))
                .limit(TOP)
                .map(it -> new Part(
                        requireNonNull(it.getElement()),
                        (double) it.getCount() / sampled,
                        margin(it.getCount(), sampled, insertions)))
                .toList();
    }

    /** Agresti and Coull's, which holds for shares near 0 and 1 too. It is 0 once the sample is the whole. */
    private static double margin(int count, int sampled, long insertions) {
        double trials = sampled + Z_95 * Z_95;
        double share = (count + Z_95 * Z_95 / 2) / trials;
        double unsampled = Math.max(0, 1 - (double) sampled / Math.max(1, insertions));
        return Z_95 * Math.sqrt(share * (1 - share) / trials * unsampled);
    }

    private static @Nullable List<String> dropping(String escapedName, FilterSettings settings) {
        String name = Ascii.toLowerCase(
                URLDecoder.decode(escapedName.replace("+", "%2B").replaceAll("%(?![0-9A-Fa-f]{2})", "%25"), UTF_8));
        return FilterSettings.isParamName(name)
                ? Stream.concat(settings.dropParams().stream(), Stream.of(name))
                        .sorted()
                        .toList()
                : null;
    }
}
