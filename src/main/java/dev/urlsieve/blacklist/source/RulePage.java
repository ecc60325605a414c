package dev.urlsieve.blacklist.source;

import com.google.common.base.Ascii;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.filter.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of the rules, source by source.
 *
 * @param nextCursor null on the last page
 */
public record RulePage(List<Rule> rules, @Nullable String nextCursor) {

    /** Rules whose pattern holds {@code text} in any letter case, from one source or, with none, from all. */
    public record Query(
            String text, @Nullable String source, @Nullable String cursor, int limit) {}

    public static RulePage read(Query query, RuleSetSnapshot snapshot, RuleStore store, long now) {
        byte[] cursor = decode(query.cursor);
        String text = Ascii.toLowerCase(query.text);
        List<Rule> rules = new ArrayList<>();
        List<byte[]> next = new ArrayList<>();
        List<Edition> editions = snapshot.editions().stream()
                .filter(edition -> query.source == null || edition.source.equals(query.source))
                .sorted(Comparator.comparingInt(edition -> edition.number))
                .toList();
        for (Edition edition : editions) {
            byte[] start = StoreKeys.editionStart(edition.number);
            byte[] from = Arrays.compareUnsigned(cursor, start) > 0 ? cursor : start;
            store.scan(from, StoreKeys.editionEnd(edition.number), (key, value) -> {
                if (StoreKeys.isRule(key) && RuleNote.isLive(value, now)) {
                    Rule rule = RuleNote.decode(value).describe(key, edition.source);
                    if (Ascii.toLowerCase(rule.pattern()).contains(text)) {
                        if (rules.size() < query.limit) {
                            rules.add(rule);
                        } else {
                            next.add(key);
                        }
                    }
                }
                return next.isEmpty();
            });
            if (!next.isEmpty()) {
                return new RulePage(
                        rules, Base64.getUrlEncoder().withoutPadding().encodeToString(next.get(0)));
            }
        }
        return new RulePage(rules, null);
    }

    private static byte[] decode(@Nullable String cursor) {
        try {
            byte[] key = Base64.getUrlDecoder().decode(cursor == null ? "" : cursor);
            if (key.length == 0 || StoreKeys.isRule(key)) {
                return key;
            }
        } catch (IllegalArgumentException e) {
            throw notACursor();
        }
        throw notACursor();
    }

    private static Refusal notACursor() {
        return Refusal.invalid("cursor must be the nextCursor of an earlier page.");
    }
}
