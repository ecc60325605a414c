package dev.urlsieve.dedup;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.filter.Answers;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.filter.ValidItems;
import dev.urlsieve.queue.NewItems;
import dev.urlsieve.url.Credentials;
import dev.urlsieve.url.UrlReader;

/** The fingerprints of a batch's valid items. Making them is most of a call's work, and needs no lock. */
public final class HashedBatch {
    private final Fingerprints keys;
    private final UrlBatch urls;
    private final UrlReader<ByteSlice> reader;
    private final ValidItems items;

    HashedBatch(UrlBatch urls, UrlReader<ByteSlice> reader, Hasher128 hasher, SiteSalts salts) {
        Fingerprints hashes = new Fingerprints(urls.size());
        this.items = new ValidItems(
                urls,
                reader,
                salts.isEmpty()
                        ? key -> hashes.add(hasher, key.array(), key.from(), key.length())
                        : key -> hashes.addSum(0, salts.of(key), hasher, key.array(), key.from(), key.length()));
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

    /** Each URL as it was written, but for a fragment that the filter drops. */
    Queued queued(ToQueue extras, boolean dropsFragment) {
        NewItems queued = new NewItems(keys.size(), urls.textBytes());
        ByteSlice url = new ByteSlice();
        for (int key = 0; key < keys.size(); key++) {
            int item = items.item(key);
            urls.point(item, url);
            if (dropsFragment) {
                url.pointAt(
                        url.array(),
                        url.from(),
                        ByteScan.indexOf(url.array(), url.from(), url.from() + url.length(), '#'));
            }
            queued.add(
                    keys.high(key),
                    url,
                    extras.dataOfItem().apply(item),
                    extras.priorityOfItem().applyAsInt(item));
        }
        return new Queued(queued, extras.force());
    }

    public Answers answer(boolean[] answerOfKey) {
        return items.answer(answerOfKey);
    }
}
