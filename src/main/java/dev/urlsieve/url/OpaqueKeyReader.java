package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteSlice;

/** Takes keys byte for byte, such as a crawler's own fingerprints. */
public final class OpaqueKeyReader implements UrlReader<ByteSlice> {
    private final ByteSlice key = new ByteSlice();

    private final boolean takesEmptyKeys;

    public OpaqueKeyReader(boolean takesEmptyKeys) {
        this.takesEmptyKeys = takesEmptyKeys;
    }

    @Override
    public ByteSlice read(byte[] text, int from, int to) throws InvalidUrlException {
        if (from == to && !takesEmptyKeys) {
            throw new InvalidUrlException("the key is blank");
        }
        return key.pointAt(text, from, to);
    }
}
