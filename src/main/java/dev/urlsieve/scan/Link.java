package dev.urlsieve.scan;

/**
 * A link in a text.
 *
 * @param text as it stands there, with its entities decoded
 * @param url as a browser would be given it
 * @param isGuess it may be something else, such as the file setup.py
 */
public record Link(String text, String url, boolean isGuess) {}
