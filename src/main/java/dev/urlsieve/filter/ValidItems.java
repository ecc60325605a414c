package dev.urlsieve.filter;

import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.UrlReader;
import java.util.List;
import java.util.function.Consumer;

/** Reads a batch's valid items as keys, and puts each key's answer back in its item's place. */
public final class ValidItems {
    private final int[] itemOfKey;
    private final Answers answers;

    public <T> ValidItems(UrlBatch urls, UrlReader<T> reader, Consumer<T> keys) {
        itemOfKey = new int[urls.size()];
        answers = new Answers(urls.size());
        int count = 0;
        for (int item = 0; item < urls.size(); item++) {
            try {
                keys.accept(urls.read(item, reader));
                itemOfKey[count++] = item;
            } catch (InvalidUrlException e) {
                answers.reject(item, e.reason());
            }
        }
    }

    public int item(int key) {
        return itemOfKey[key];
    }

    public List<Answers.ItemError> errors() {
        return answers.errors();
    }

    public Answers answer(boolean[] answerOfKey) {
        for (int key = 0; key < answerOfKey.length; key++) {
            answers.set(itemOfKey[key], answerOfKey[key]);
        }
        return answers;
    }
}
