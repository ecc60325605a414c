package dev.urlsieve.blacklist.source;

import com.google.common.base.Ascii;
import dev.urlsieve.blacklist.rule.Rule;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Refusal;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of the rules: the manual ones, then each source's, by its name.
 *
 * @param nextCursor null on the last page
 */
public record RulePage(List<Rule> rules, @Nullable String nextCursor) {
    /** Rules whose pattern holds {@code text} in any letter case, from one source or, with none, from all. */
    public record Query(
            String text, @Nullable String source, @Nullable String cursor, int limit) {}

    /** It names no edition, since each member of a cluster numbers those by itself. */
    private record Cursor(String source, Tier tier, Target target) {
        private static final Comparator<String> SOURCE_ORDER = Comparator.comparing(
                        (String name) -> !name.equals(SourceInfo.MANUAL))
                .thenComparing(Comparator.naturalOrder());

        static Cursor decode(String text) {
            try {
                DataInputStream in = Records.open(Base64.getUrlDecoder().decode(text));
                String source = in.readUTF();
                byte[] key = in.readAllBytes();
                if (StoreKeys.isRule(key)) {
                    return new Cursor(source, StoreKeys.tier(key), StoreKeys.target(key));
                }
            } catch (IllegalArgumentException | IOException malformed) {
                // Refused below, with the rest.
            }
            throw Refusal.invalid("cursor must be the nextCursor of an earlier page.");
        }

        String encode() {
            return Base64.getUrlEncoder().withoutPadding().encodeToString(Records.encode(0, out -> {
                out.writeUTF(source);
                out.write(StoreKeys.rule(0, tier, target));
            }));
        }
    }

    public static RulePage read(Query query, RuleSetSnapshot snapshot, RuleStore store, long now) {
        Cursor cursor = query.cursor == null || query.cursor.isEmpty() ? null : Cursor.decode(query.cursor);
        String text = Ascii.toLowerCase(query.text);
        List<Rule> rules = new ArrayList<>();
        List<Cursor> next = new ArrayList<>();
        List<Edition> editions = snapshot.editions().stream()
                .filter(edition -> query.source == null || edition.source.equals(query.source))
                .filter(edition -> cursor == null || Cursor.SOURCE_ORDER.compare(edition.source, cursor.source) >= 0)
                .toList();
        for (Edition edition : editions) {
            byte[] from = cursor != null && cursor.source.equals(edition.source)
                    ? StoreKeys.rule(edition.number, cursor.tier, cursor.target)
                    : StoreKeys.editionStart(edition.number);
            store.scan(from, StoreKeys.editionEnd(edition.number), (key, value) -> {
                if (StoreKeys.isRule(key) && RuleNote.isLive(value, now)) {
                    Rule rule = RuleNote.decode(value).describe(key, edition.source);
                    if (Ascii.toLowerCase(rule.pattern()).contains(text)) {
                        if (rules.size() < query.limit) {
                            rules.add(rule);
                        } else {
                            next.add(new Cursor(edition.source, StoreKeys.tier(key), StoreKeys.target(key)));
                        }
                    }
                }
                return next.isEmpty();
            });
            if (!next.isEmpty()) {
                return new RulePage(rules, next.get(0).encode());
            }
        }
        return new RulePage(rules, null);
    }
}
