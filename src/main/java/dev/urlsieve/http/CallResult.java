package dev.urlsieve.http;

import dev.urlsieve.filter.Answers;
import dev.urlsieve.url.InvalidUrlException;
import java.util.Map;

/**
 * What a call that takes URLs has to say.
 *
 * @param firstUrl the first item as the filter read it, for the reply to a single URL
 * @param fields any more for a JSON reply
 */
record CallResult(Answers answers, Reading firstUrl, Map<String, Object> fields) {
    interface Reading {
        String get() throws InvalidUrlException;
    }
}
