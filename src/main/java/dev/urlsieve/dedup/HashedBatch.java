package dev.urlsieve.dedup;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.url.Credentials;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.UrlReader;

/** The fingerprints of a batch's valid items. Making them is most of a call's work, and needs no lock. */
final class HashedBatch {
    final Fingerprints keys;

    private final UrlBatch urls;
    private final UrlReader<ByteSlice> reader;
    private final Answers answers;
    private final int[] itemOfKey;

    HashedBatch(UrlBatch urls, UrlReader<ByteSlice> reader, Hasher128 hasher) {
        this.urls = urls;
        this.reader = reader;
        keys = new Fingerprints(urls.size());
        answers = new Answers(urls.size());
        itemOfKey = new int[urls.size()];
        for (int item = 0; item < urls.size(); item++) {
            try {
                ByteSlice key = urls.read(item, reader);
                itemOfKey[keys.size()] = item;
                keys.add(hasher, key.array(), key.from(), key.length());
            } catch (InvalidUrlException e) {
                answers.reject(item, e.reason());
            }
        }
    }

    String sampleText(int key) {
        return Credentials.removeFrom(urls.reread(itemOfKey[key], reader).toString());
    }

    Answers answer(boolean[] answerOfKey) {
        for (int key = 0; key < answerOfKey.length; key++) {
            answers.set(itemOfKey[key], answerOfKey[key]);
        }
        return answers;
    }
}
