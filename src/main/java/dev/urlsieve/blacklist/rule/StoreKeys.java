package dev.urlsieve.blacklist.rule;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The layout of the store's keys. A source's rules lie under the number of their edition, which is never reused. */
public final class StoreKeys {
    /** Then the time, then a rule's key. */
    public static final byte EXPIRY = 'E';

    /** Alone. Its value is the store's format, and it is missing in format 1. */
    public static final byte FORMAT = 'F';

    /** Then the time at which it expires, then the hash of an idempotency key. */
    public static final byte ANSWER = 'I';

    /** Then the name. */
    public static final byte POLICY = 'P';

    /** Then the edition, tier, scope and pattern. */
    public static final byte RULE = 'R';

    /** Then the name. */
    public static final byte SOURCE = 'S';

    /** Then the source's name. Its value may hold secrets. */
    public static final byte SUBSCRIPTION = 'U';

    public static final int MANUAL_EDITION = 0;

    public static final int TIER_AT = 1 + Integer.BYTES;
    private static final int SCOPE_AT = TIER_AT + 1;
    private static final int PATTERN_AT = SCOPE_AT + 1;
    private static final int AFTER_TIME = 1 + Long.BYTES;

    /** Added to the tier of a staged rule that is to be taken out again. */
    private static final int CANCELLED = 0x40;

    private static final Tier[] TIERS = Tier.values();
    private static final Scope[] SCOPES = Scope.values();

    private StoreKeys() {}

    public static byte[] start(byte type) {
        return new byte[] {type};
    }

    public static byte[] end(byte type) {
        return new byte[] {(byte) (type + 1)};
    }

    public static byte[] editionStart(int edition) {
        return ByteBuffer.allocate(TIER_AT).put(RULE).putInt(edition).array();
    }

    public static byte[] editionEnd(int edition) {
        return editionStart(edition + 1);
    }

    public static byte[] tierEnd(int edition, Tier tier) {
        byte[] key = rule(edition, tier, Scope.URL, RuleNote.NOTHING);
        key[SCOPE_AT] = Byte.MAX_VALUE;
        return key;
    }

    public static byte[] rule(int edition, Tier tier, Target target) {
        return rule(edition, tier, target.scope(), target.pattern().getBytes(ISO_8859_1));
    }

    @SuppressWarnings("EnumOrdinal") // Part of the format, and pinned by a test.
    public static byte[] rule(int edition, Tier tier, Scope scope, byte[] pattern) {
        return ByteBuffer.allocate(PATTERN_AT + pattern.length)
                .put(RULE)
                .putInt(edition)
                .put((byte) tier.ordinal())
                .put((byte) scope.ordinal())
                .put(pattern)
                .array();
    }

    public static byte[] inEdition(int edition, byte[] rule) {
        return ByteBuffer.wrap(rule.clone()).putInt(1, edition).array();
    }

    /** Turns a rule's key into that of its cancellation, and back. */
    public static byte[] toggleCancelled(byte[] key) {
        byte[] toggled = key.clone();
        toggled[TIER_AT] ^= CANCELLED;
        return toggled;
    }

    public static byte[] cancellationsStart(int edition) {
        return ByteBuffer.allocate(SCOPE_AT)
                .put(RULE)
                .putInt(edition)
                .put((byte) CANCELLED)
                .array();
    }

    /** False for a cancellation, and for anything malformed. */
    public static boolean isRule(byte[] key) {
        return key.length > PATTERN_AT
                && key[0] == RULE
                && Byte.toUnsignedInt(key[TIER_AT]) < TIERS.length
                && Byte.toUnsignedInt(key[SCOPE_AT]) < SCOPES.length;
    }

    public static int edition(byte[] rule) {
        return ByteBuffer.wrap(rule).getInt(1);
    }

    public static Tier tier(byte[] rule) {
        return TIERS[rule[TIER_AT]];
    }

    public static Scope scope(byte[] rule) {
        return SCOPES[rule[SCOPE_AT]];
    }

    public static Target target(byte[] rule) {
        return new Target(scope(rule), new String(rule, PATTERN_AT, rule.length - PATTERN_AT, ISO_8859_1));
    }

    public static byte[] named(byte type, String name) {
        return ((char) type + name).getBytes(ISO_8859_1);
    }

    static String name(byte[] key) {
        return new String(key, 1, key.length - 1, ISO_8859_1);
    }

    public static byte[] timed(byte type, long time, byte... rest) {
        return ByteBuffer.allocate(AFTER_TIME + rest.length)
                .put(type)
                .putLong(time)
                .put(rest)
                .array();
    }

    public static byte[] afterTime(byte[] key) {
        return Arrays.copyOfRange(key, AFTER_TIME, key.length);
    }
}
