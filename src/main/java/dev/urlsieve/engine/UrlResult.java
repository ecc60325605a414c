package dev.urlsieve.engine;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.url.InvalidUrlException;
import java.util.Map;

/**
 * What came of a {@link UrlRequest}.
 *
 * @param firstUrl the first item as the filter read it, for the reply to a single URL
 * @param details anything more, by its name in the API
 */
public record UrlResult(Answers answers, Reading firstUrl, Map<String, Object> details) {
    public interface Reading {
        String get() throws InvalidUrlException;
    }
}
