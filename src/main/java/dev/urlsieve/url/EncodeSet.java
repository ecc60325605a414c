package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteBuilder;

/** The URL Standard's percent-encode sets. Each also holds the controls and everything past {@code ~}. */
enum EncodeSet {
    FRAGMENT(" \"<>`"),
    QUERY(" \"#<>'"),
    /** With the backslash, which the parser turns into a slash first, so that a decoded one stays apart from that. */
    PATH(" \"#<>?^`{}\\"),
    USERINFO(" \"#<>?^`{}/:;=@[\\]|");

    @SuppressWarnings("ImmutableEnumChecker") // Never written after construction.
    private final boolean[] members = new boolean[256];

    EncodeSet(String printable) {
        for (int b = 0; b < members.length; b++) {
            members[b] = b < ' ' || b > '~' || printable.indexOf(b) >= 0;
        }
    }

    boolean contains(byte b) {
        return members[b & 0xFF];
    }

    void encode(byte[] text, int from, int to, ByteBuilder out) {
        int pending = from;
        for (int at = from; at < to; at++) {
            if (contains(text[at])) {
                out.append(text, pending, at);
                Escapes.append(text[at], out);
                pending = at + 1;
            }
        }
        out.append(text, pending, to);
    }
}
