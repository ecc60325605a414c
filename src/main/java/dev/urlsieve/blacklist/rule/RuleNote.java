package dev.urlsieve.blacklist.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.bytes.Records;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is stored with a rule. Most rules of feeds have nothing.
 *
 * @param createdBy null, as a feed's rules and those of format 1 have no author or date
 */
public record RuleNote(
        long expiresAt,
        @Nullable String reason,
        List<String> categories,
        long createdAt,
        @Nullable String createdBy) {
    public static final long NEVER = Long.MAX_VALUE;
    public static final byte[] NOTHING = {};
    public static final RuleNote NONE = new RuleNote(NEVER, null, List.of(), 0, null);

    /** Ends the reason and the categories. UTF-8 never holds it. */
    private static final byte BREAK = (byte) 0xFF;

    public static RuleNote decode(byte[] value) {
        if (value.length == 0) {
            return NONE;
        }
        int reasonEnd = nextBreak(value, Long.BYTES);
        int categoriesEnd = nextBreak(value, reasonEnd + 1);
        String categories = text(value, reasonEnd + 1, categoriesEnd);
        boolean isSigned = categoriesEnd < value.length;
        return new RuleNote(
                expiresAt(value),
                text(value, Long.BYTES, reasonEnd),
                categories == null ? List.of() : List.of(categories.split(",", -1)),
                isSigned ? ByteBuffer.wrap(value).getLong(categoriesEnd + 1) : 0,
                isSigned ? text(value, categoriesEnd + 1 + Long.BYTES, value.length) : null);
    }

    /** Whether the store's answer is a rule that holds now. */
    public static boolean isLive(byte @Nullable [] value, long now) {
        return value != null && now < expiresAt(value);
    }

    /** Checks ask this for every match, so it decodes nothing else. */
    public static boolean isInAny(byte[] value, Set<String> categories, boolean ifInNone) {
        int start = nextBreak(value, Long.BYTES) + 1;
        int end = nextBreak(value, start);
        for (int from = start, to; from < end; from = to + 1) {
            to = ByteScan.indexOf(value, from, end, ',');
            if (categories.contains(text(value, from, to))) {
                return true;
            }
        }
        return start >= end && ifInNone;
    }

    public static long expiresAt(byte[] value) {
        return value.length < Long.BYTES ? NEVER : ByteBuffer.wrap(value).getLong();
    }

    public byte[] encode() {
        if (equals(NONE)) {
            return NOTHING;
        }
        return Records.encode(0, out -> {
            out.writeLong(expiresAt);
            out.write(Strings.nullToEmpty(reason).getBytes(UTF_8));
            if (!categories.isEmpty() || createdBy != null) {
                out.writeByte(BREAK);
                out.write(String.join(",", categories).getBytes(UTF_8));
            }
            if (createdBy != null) {
                out.writeByte(BREAK);
                out.writeLong(createdAt);
                out.write(createdBy.getBytes(UTF_8));
            }
        });
    }

    public RuleNote until(long expiry) {
        return new RuleNote(expiry, reason, categories, createdAt, createdBy);
    }

    public RuleNote unsigned() {
        return new RuleNote(expiresAt, reason, categories, 0, null);
    }

    public RuleNote in(Collection<String> newCategories) {
        return new RuleNote(expiresAt, reason, List.copyOf(newCategories), createdAt, createdBy);
    }

    /** For a rule that a feed lists twice. */
    public RuleNote withCategoriesOf(RuleNote other) {
        return in(Sets.union(new LinkedHashSet<>(categories), new LinkedHashSet<>(other.categories)));
    }

    /** For a manual rule that is added again. It keeps its author and date, and whatever this note leaves out. */
    public RuleNote over(RuleNote old) {
        return new RuleNote(
                expiresAt,
                reason == null ? old.reason : reason,
                categories.isEmpty() ? old.categories : categories,
                old.createdAt,
                old.createdBy);
    }

    private static int nextBreak(byte[] value, int from) {
        int at = Math.min(from, value.length);
        while (at < value.length && value[at] != BREAK) {
            at++;
        }
        return at;
    }

    private static @Nullable String text(byte[] value, int from, int to) {
        return from < to ? new String(value, from, to - from, UTF_8) : null;
    }
}
