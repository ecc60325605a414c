package dev.urlsieve.url;

import dev.urlsieve.bytes.ByteSlice;

/** Reduces a URL to the bytes by which a filter knows it. A reader keeps buffers, so it belongs to one thread. */
public interface KeyReader {
    /** The key is valid until the next call, and may point into {@code text}. */
    ByteSlice read(byte[] text, int from, int to) throws InvalidUrlException;
}
