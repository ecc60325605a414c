package dev.urlsieve.queue;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Serializable;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * What a taker holds an item by.
 *
 * @param lease a random number, new each time that the item is taken
 */
public record ItemId(long key, int lease) implements Serializable {
    public static final int CHARS = 24;

    private static final int KEY_CHARS = 16;
    private static final byte[] DIGITS = "0123456789abcdef".getBytes(US_ASCII);

    /** Null if it is no id. */
    public static @Nullable ItemId parse(CharSequence text) {
        try {
            return text.length() == CHARS
                    ? new ItemId(
                            HexFormat.fromHexDigitsToLong(text, 0, KEY_CHARS),
                            HexFormat.fromHexDigits(text, KEY_CHARS, CHARS))
                    : null;
        } catch (IllegalArgumentException notHex) {
            return null;
        }
    }

    /** Into an array of {@link #CHARS} bytes. */
    public byte[] spell(byte[] into) {
        for (int i = 0; i < CHARS; i++) {
            long digits = i < KEY_CHARS ? key >>> (4 * (KEY_CHARS - 1 - i)) : lease >>> (4 * (CHARS - 1 - i));
            into[i] = DIGITS[(int) digits & 0xF];
        }
        return into;
    }

    @Override
    public String toString() {
        return new String(spell(new byte[CHARS]), US_ASCII);
    }
}
