package dev.urlsieve.blacklist.source;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Refusal;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Some of the rules: the manual ones, then each source's, by its name.
 *
 * @param nextCursor null on the last page
 */
public record RulePage(List<Rule> rules, @Nullable String nextCursor) {
    /**
     * Rules that a {@link RuleSearch} for {@code text} finds, from one source or, with none, from all.
     *
     * @param newestFirst for the manual rules, as no others have a date
     */
    public record Query(
            String text,
            @Nullable String source,
            boolean newestFirst,
            @Nullable String cursor,
            int limit) {}

    /** It names no edition, since each member of a cluster numbers those by itself. */
    @SuppressWarnings("ArrayRecordComponent") // Compared by ORDER.
    private record Place(String source, long createdAt, byte[] key) {
        static final Comparator<String> SOURCE_ORDER = Comparator.comparing(
                        (String name) -> !name.equals(SourceInfo.MANUAL))
                .thenComparing(Comparator.naturalOrder());
        static final Comparator<Place> ORDER = Comparator.comparing(Place::source, SOURCE_ORDER)
                .thenComparingLong(place -> -place.createdAt)
                .thenComparing(Place::key, Arrays::compareUnsigned);

        static Place decode(String cursor) {
            try {
                DataInputStream in = Records.open(Base64.getUrlDecoder().decode(cursor));
                Place place = new Place(in.readUTF(), in.readLong(), in.readAllBytes());
                if (StoreKeys.isRule(place.key)) {
                    return place;
                }
            } catch (IllegalArgumentException | IOException malformed) {
                // Refused below, with the rest.
            }
            throw Refusal.invalid("cursor must be the nextCursor of an earlier page.");
        }

        String encode() {
            return Base64.getUrlEncoder().withoutPadding().encodeToString(Records.encode(0, out -> {
                out.writeUTF(source);
                out.writeLong(createdAt);
                out.write(key);
            }));
        }
    }

    public static RulePage read(Query query, RuleSetSnapshot snapshot, RuleStore store, long now) {
        Place start = Strings.isNullOrEmpty(query.cursor) ? null : Place.decode(requireNonNull(query.cursor));
        RuleSearch search = new RuleSearch(query.text);
        // The first that are found, with one more than a page holds.
        NavigableMap<Place, List<Rule>> found = new TreeMap<>(Place.ORDER);
        for (Edition edition : snapshot.editions(query.source)) {
            int order = start == null ? 1 : Place.SOURCE_ORDER.compare(edition.source, start.source);
            if (order < 0 || found.size() > query.limit) {
                continue;
            }
            boolean isByDate = query.newestFirst && edition.isManual();
            byte[] from = start != null && order == 0 && !isByDate
                    ? StoreKeys.inEdition(edition.number, start.key)
                    : StoreKeys.editionStart(edition.number);
            store.scan(from, StoreKeys.editionEnd(edition.number), (key, value) -> {
                List<Rule> rule =
                        StoreKeys.isRule(key) && RuleNote.isLive(value, now) ? edition.describe(key, value) : null;
                if (rule != null && search.test(rule.get(0))) {
                    Place place = new Place(
                            edition.source,
                            isByDate ? RuleNote.decode(value).createdAt() : 0,
                            StoreKeys.inEdition(0, key));
                    if (start == null || Place.ORDER.compare(place, start) >= 0) {
                        found.put(place, rule);
                    }
                    if (found.size() > query.limit + 1) {
                        found.pollLastEntry();
                    }
                }
                return isByDate || found.size() <= query.limit;
            });
        }
        return pageOf(found, query.limit);
    }

    /** The categories of one rule stay on one page. */
    private static RulePage pageOf(SortedMap<Place, List<Rule>> found, int limit) {
        List<Rule> rules = new ArrayList<>();
        for (Map.Entry<Place, List<Rule>> next : found.entrySet()) {
            if (!rules.isEmpty() && rules.size() + next.getValue().size() > limit) {
                return new RulePage(rules, next.getKey().encode());
            }
            rules.addAll(next.getValue());
        }
        return new RulePage(rules, null);
    }
}
