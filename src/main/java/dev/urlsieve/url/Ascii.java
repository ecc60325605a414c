package dev.urlsieve.url;

import java.util.HexFormat;

/** Character classes, for bytes. */
final class Ascii {
    private Ascii() {}

    static boolean isDigit(int b) {
        return b >= '0' && b <= '9';
    }

    static boolean isLetter(int b) {
        return (b | 0x20) >= 'a' && (b | 0x20) <= 'z';
    }

    static boolean isSlash(int b) {
        return b == '/' || b == '\\';
    }

    static int toLowerCase(int b) {
        return b >= 'A' && b <= 'Z' ? b | 0x20 : b;
    }

    /** Returns -1 for a byte that is no hexadecimal digit. */
    static int hexValue(int b) {
        return HexFormat.isHexDigit(b) ? HexFormat.fromHexDigit(b) : -1;
    }
}
