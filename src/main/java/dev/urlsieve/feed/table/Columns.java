package dev.urlsieve.feed.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.urlsieve.filter.Refusal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Chooses the column of a table, or the field of JSON records, that holds the entries. */
final class Columns {
    /** The preferred one first. */
    static final List<String> USUAL_NAMES = List.of("url", "domain");

    private static final Pattern PATHS = Pattern.compile("(?i)#?((url|uri)[-_ ]?)?path(name)?|#?uri");

    private Columns() {}

    /** Exports put a # before their names. */
    static boolean isNamed(String cell, String name) {
        return StringUtils.stripStart(cell, "# ").equalsIgnoreCase(name);
    }

    /** The position of the wanted name or, with none wanted, of a usual one. Otherwise -1. */
    static int byName(List<String> names, @Nullable String wanted) {
        List<String> choices = wanted == null ? USUAL_NAMES : List.of(wanted);
        return choices.stream()
                .mapToInt(name -> Iterables.indexOf(names, cell -> isNamed(cell, name)))
                .filter(index -> index >= 0)
                .findFirst()
                .orElse(-1);
    }

    /** The one column whose values are mostly URLs or hosts, or null if there is none. One that says allow comes last. */
    static @Nullable String byValues(Map<String, ? extends Collection<String>> columns) {
        List<String> found = columns.entrySet().stream()
                .filter(column -> holdsAddresses(column.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        List<String> preferred =
                found.stream().filter(name -> Label.ofName(name) != Label.ALLOW).toList();
        if (preferred.size() > 1) {
            throw several(preferred);
        }
        String chosen = Iterables.getFirst(preferred, Iterables.getFirst(found, null));
        if (chosen != null && requireNonNull(columns.get(chosen)).stream().noneMatch(Addresses::isUrl)) {
            refuseHostsBesidePaths(chosen, columns.keySet());
        }
        return chosen;
    }

    /** For a column that was chosen with no word from the user. */
    static void refuseHostsBesidePaths(String chosen, Collection<String> names) {
        for (String name : names) {
            if (!isNamed(chosen, "url")
                    && !name.equals(chosen)
                    && PATHS.matcher(name).matches()) {
                throw Refusal.invalid(("The table has hosts in '%s' and paths in '%s', and a host alone would stand for"
                                + " its whole site. Join them into one column, or choose one with column=.")
                        .formatted(Text.excerpt(chosen), name));
            }
        }
    }

    static Refusal several(List<String> names) {
        return Refusal.invalid("The file has URLs or hosts under " + quoted(names) + ". Choose one with column=.");
    }

    static Refusal missing(String column, Collection<String> names) {
        return Refusal.invalid("column is '%s', but the file has %s."
                .formatted(
                        Refusal.excerpt(column),
                        names.isEmpty() ? "no such column or field" : "only " + quoted(names)));
    }

    private static boolean holdsAddresses(Collection<String> values) {
        long addresses = values.stream().filter(Addresses::isAddress).count();
        return addresses > 0
                && 2 * addresses
                        >= values.stream().filter(value -> !value.isEmpty()).count();
    }

    private static String quoted(Collection<String> names) {
        return names.stream()
                .limit(30)
                .map(name -> "'" + Text.excerpt(name) + "'")
                .collect(Collectors.joining(", "));
    }
}
