package dev.urlsieve.blacklist.source;

import com.google.common.base.Strings;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Refusal;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is stored about a source.
 *
 * @param previous what a rollback brings back. Its rules are in the store, but not in the index
 */
record Source(
        Edition edition,
        long lastRefresh,
        String lastError,
        String version,
        boolean isPaused,
        @Nullable Source previous) {
    private static final long NEVER = 0;

    /** A source of fewer rules may shrink freely. */
    private static final long SMALLEST_GUARDED = 100;

    static Source neverLoaded(Edition empty) {
        return new Source(empty, NEVER, "", "", false, null);
    }

    static Source decode(String name, byte[] value) throws IOException {
        return read(name, Records.open(value));
    }

    private static Source read(String name, DataInputStream in) throws IOException {
        Edition edition = new Edition(in.readInt(), name);
        Source source = new Source(edition, in.readLong(), Records.readText(in), Records.readText(in), false, null);
        // In format 1 it ends here.
        edition.skipped = in.available() > 0 ? SkippedLines.read(in) : SkippedLines.NONE;
        if (in.available() == 0) {
            return source;
        }
        edition.category = Strings.emptyToNull(Records.readText(in));
        edition.mode = in.readBoolean() ? Mode.MONITOR : Mode.ENFORCE;
        edition.digest = in.readLong();
        edition.rules.set(in.readLong());
        return source.paused(in.readBoolean()).after(in.readBoolean() ? read(name, in) : null);
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(edition.number);
        out.writeLong(lastRefresh);
        Records.writeText(lastError, out);
        Records.writeText(version, out);
        edition.skipped.write(out);
        Records.writeText(Strings.nullToEmpty(edition.category), out);
        out.writeBoolean(edition.mode == Mode.MONITOR);
        out.writeLong(edition.digest);
        out.writeLong(edition.rules.get());
        out.writeBoolean(isPaused);
        out.writeBoolean(previous != null);
        if (previous != null) {
            previous.write(out);
        }
    }

    boolean isLoaded() {
        return lastRefresh != NEVER;
    }

    Source refreshed(long at, String error) {
        return new Source(edition, at, error, version, isPaused, previous);
    }

    Source paused(boolean paused) {
        return new Source(edition, lastRefresh, lastError, version, paused, previous);
    }

    /** The same rules again leave the edition before them, or one more refresh would put a bad feed beyond rollback. */
    Source replacedBy(Edition next, Loading loading, long now) {
        if (loading.maxShrink() < SourceInfo.ANY_SHRINK) {
            holdIfCollapsed(next, loading);
        }
        return new Source(
                next,
                now,
                "",
                loading.version(),
                isPaused && loading.cause() != Loading.Cause.SUBSCRIBE,
                !isLoaded() || isRepeatedBy(next)
                        ? previous
                        : refreshed(lastRefresh, "").after(null));
    }

    Stream<Edition> editions() {
        return previous == null ? Stream.of(edition) : Stream.of(edition, previous.edition);
    }

    SourceInfo info() {
        return new SourceInfo(
                edition.source,
                edition.isAllowList() ? Action.ALLOW : Action.BLOCK,
                edition.rules.get(),
                edition.skipped,
                isLoaded() ? Instant.ofEpochMilli(lastRefresh) : null,
                lastError.isEmpty() ? null : lastError,
                version,
                edition.category,
                edition.categories(),
                edition.mode,
                edition.hits.sum(),
                isPaused,
                previous == null ? null : previous.info());
    }

    /** A new mode or category alone can be undone too, if that costs no earlier edition. */
    private boolean isRepeatedBy(Edition next) {
        return edition.digest == next.digest
                && (previous != null || (edition.mode == next.mode && Objects.equals(edition.category, next.category)));
    }

    private Source after(@Nullable Source before) {
        return new Source(edition, lastRefresh, lastError, version, isPaused, before);
    }

    /** A block list is measured by its blocks, since exceptions make up for none. */
    private void holdIfCollapsed(Edition next, Loading loading) {
        long before = edition.blocks > 0 ? edition.blocks : edition.rules.get();
        long after = edition.blocks > 0 ? next.blocks : next.rules.get();
        if (after == 0 || (before >= SMALLEST_GUARDED && before - after > loading.maxShrink() * before)) {
            String change = after == 0
                    ? "turn into an allow list"
                    : "shrink from %d rules to %d, which is more than max-shrink allows".formatted(before, after);
            String call =
                    loading.cause() == Loading.Cause.SUBSCRIBE ? "PUT subscriptions/%s" : "POST to sources/%s/refresh";
            throw Refusal.conflict("%s: the feed would %s. To take it, %s?acceptShrink=true."
                    .formatted(SourceInfo.HELD, change, call.formatted(next.source)));
        }
    }
}
