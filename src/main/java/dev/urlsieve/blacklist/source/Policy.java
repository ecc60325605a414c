package dev.urlsieve.blacklist.source;

import com.google.common.collect.Collections2;
import com.google.common.collect.ImmutableSet;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Categories;
import dev.urlsieve.blacklist.rule.RuleNote;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Fields;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collection;
import java.util.Set;

/**
 * The rules that apply to one group of users: those in any of its categories or sources, manual rules with no category,
 * and allow lists.
 */
public record Policy(Set<String> categories, Set<String> sources) {
    public static Policy of(Collection<String> categories, Collection<String> sources) {
        Fields.between("The number of categories", categories.size(), 0, Categories.MAX_COUNT);
        Fields.between("The number of sources", sources.size(), 0, Categories.MAX_COUNT);
        sources.forEach(source -> Fields.name("source", source));
        return new Policy(
                ImmutableSet.copyOf(Collections2.transform(categories, Categories::checked)),
                ImmutableSet.copyOf(sources));
    }

    public static Policy read(DataInput in) throws IOException {
        return new Policy(
                ImmutableSet.copyOf(Records.readAll(in, Records::readText)),
                ImmutableSet.copyOf(Records.readAll(in, Records::readText)));
    }

    public void write(DataOutput out) throws IOException {
        Records.writeAll(categories, Records::writeText, out);
        Records.writeAll(sources, Records::writeText, out);
    }

    /** False if it takes no rule of the edition, which then needs no look-up. */
    public boolean mayTake(Edition edition) {
        return edition.isManual() || takesAll(edition) || edition.mayHaveAnyOf(categories);
    }

    /** For an edition that it {@link #mayTake}. A feed's exceptions go wherever any of its blocks do. */
    public boolean takes(Edition edition, Tier tier, byte[] note) {
        return RuleNote.isInAny(note, categories, edition.isManual())
                || takesAll(edition)
                || (tier.action == Action.ALLOW && !edition.isManual());
    }

    private boolean takesAll(Edition edition) {
        return sources.contains(edition.source)
                || (edition.category != null && categories.contains(edition.category))
                || edition.isAllowList();
    }
}
