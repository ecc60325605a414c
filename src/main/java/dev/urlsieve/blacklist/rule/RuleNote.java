package dev.urlsieve.blacklist.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What is stored with a rule: nothing at all, or the time it expires and then its reason. */
public record RuleNote(long expiresAt, @Nullable String reason) {
    public static final long NEVER = Long.MAX_VALUE;
    public static final byte[] NOTHING = {};

    public static RuleNote decode(byte[] value) {
        int reasonBytes = value.length - Long.BYTES;
        return new RuleNote(
                expiresAt(value), reasonBytes > 0 ? new String(value, Long.BYTES, reasonBytes, UTF_8) : null);
    }

    /** Whether the store's answer is a rule that holds now. */
    public static boolean isLive(byte @Nullable [] value, long now) {
        return value != null && now < expiresAt(value);
    }

    public byte[] encode() {
        byte[] text = reason == null ? NOTHING : reason.getBytes(UTF_8);
        if (expiresAt == NEVER && text.length == 0) {
            return NOTHING;
        }
        return ByteBuffer.allocate(Long.BYTES + text.length)
                .putLong(expiresAt)
                .put(text)
                .array();
    }

    public Rule describe(byte[] key, String source) {
        Target target = StoreKeys.target(key);
        Instant expiry = expiresAt == NEVER ? null : Instant.ofEpochMilli(expiresAt);
        Tier tier = StoreKeys.tier(key);
        return new Rule(target.text(), target.scope(), tier.action, tier.isImportant(), source, reason, expiry);
    }

    private static long expiresAt(byte[] value) {
        return value.length < Long.BYTES ? NEVER : ByteBuffer.wrap(value).getLong();
    }
}
