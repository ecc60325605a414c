package dev.urlsieve.dedup;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.ValidItems;
import dev.urlsieve.url.Credentials;
import dev.urlsieve.url.UrlReader;

/** The fingerprints of a batch's valid items. Making them is most of a call's work, and needs no lock. */
public final class HashedBatch {
    private final Fingerprints keys;
    private final UrlBatch urls;
    private final UrlReader<ByteSlice> reader;
    private final ValidItems items;

    HashedBatch(UrlBatch urls, UrlReader<ByteSlice> reader, Hasher128 hasher) {
        Fingerprints hashes = new Fingerprints(urls.size());
        this.items = new ValidItems(urls, reader, key -> hashes.add(hasher, key.array(), key.from(), key.length()));
        this.keys = hashes;
        this.urls = urls;
        this.reader = reader;
    }

    public Fingerprints keys() {
        return keys;
    }

    /** Of the key's item, as it was sent. */
    public int bytes(int key) {
        return urls.length(items.item(key));
    }

    public String sampleText(int key) {
        return Credentials.removeFrom(urls.reread(items.item(key), reader).toString());
    }

    public Answers answer(boolean[] answerOfKey) {
        return items.answer(answerOfKey);
    }
}
