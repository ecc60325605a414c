package dev.urlsieve.url;

/** Turns a URL's bytes into some form. A reader keeps buffers, so it belongs to one thread. */
public interface UrlReader<T> {
    /** The result may point into {@code text}, and may be overwritten by the next call. */
    T read(byte[] text, int from, int to) throws InvalidUrlException;
}
