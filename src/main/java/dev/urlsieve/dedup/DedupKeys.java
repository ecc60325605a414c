package dev.urlsieve.dedup;

import com.dynatrace.hash4j.hashing.Hasher128;
import com.google.common.base.Utf8;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.Normalize;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.sample.UrlSample;
import dev.urlsieve.url.CrawlerKeyReader;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.OpaqueKeyReader;
import dev.urlsieve.url.ParamNames;
import dev.urlsieve.url.UrlReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** How one dedup filter turns what callers send into fingerprints. */
public final class DedupKeys {
    private final FilterSettings settings;
    private final ParamNames dropParams;
    private final Hasher128 hasher;
    private final SiteSalts salts;

    public DedupKeys(FilterDefinition definition) {
        settings = definition.settings();
        dropParams = new ParamNames(settings.dropParams(), definition.format() > 1);
        hasher = Fingerprints.hasher(definition.seed());
        salts = new SiteSalts(definition.forgotten(), hasher);
    }

    public HashedBatch hash(UrlBatch urls) {
        return new HashedBatch(urls, newReader(urls), hasher, salts);
    }

    /** For the queue, whose URLs go out as JSON, an opaque key must be text. */
    public HashedBatch hash(SetChange change) {
        UrlReader<ByteSlice> reader = newReader(change.urls());
        UrlReader<ByteSlice> ofText = (text, from, to) -> {
            if (!Utf8.isWellFormed(text, from, to - from)) {
                throw new InvalidUrlException("a key in the queue must be UTF-8");
            }
            return reader.read(text, from, to);
        };
        return new HashedBatch(
                change.urls(),
                change.toQueue() != null && settings.normalize() == Normalize.NONE ? ofText : reader,
                hasher,
                salts);
    }

    /** Null unless the change queues. */
    public @Nullable Queued queued(SetChange change, HashedBatch batch) {
        ToQueue extras = change.toQueue();
        return extras == null
                ? null
                : batch.queued(extras, settings.normalize() != Normalize.NONE && !settings.keepFragment());
    }

    /** The bodies of an add, a remove and a queueing of the same URLs differ, so that none gets another's answers. */
    public IdempotencyLog.Request request(SetChange change, String idempotencyKey) {
        Fingerprint body = change.urls().digest(hasher);
        long high = change.isAdd() ? body.high() + (change.toQueue() == null ? 0 : 1) : ~body.high();
        return IdempotencyLog.Request.of(idempotencyKey, new Fingerprint(high, body.low()), hasher);
    }

    /** Up to {@code count} of a sample's URLs, less those that were added before their site was forgotten. */
    public List<String> draw(UrlSample sample, int count) {
        UrlSample current = sample;
        if (!salts.isEmpty()) {
            current = new UrlSample(settings.sampleSize());
            sample.contents().entries().stream()
                    .filter(entry -> saltOf(entry.url()) == 0
                            || ofNormalized(entry.url()).low() == entry.rank())
                    .forEach(current::offer);
        }
        return current.draw(count, ThreadLocalRandom.current());
    }

    public Fingerprint requestKey(String idempotencyKey) {
        return IdempotencyLog.Request.hash(idempotencyKey, hasher);
    }

    public String normalize(UrlBatch urls, int index) throws InvalidUrlException {
        return urls.read(index, newReader(urls)).toString();
    }

    Fingerprint ofNormalized(String key) {
        Fingerprint plain = Fingerprint.of(hasher.hashBytesTo128Bits(key.getBytes(StandardCharsets.UTF_8)));
        return new Fingerprint(plain.high(), plain.low() + saltOf(key));
    }

    private long saltOf(String key) {
        byte[] text = key.getBytes(StandardCharsets.UTF_8);
        return salts.isEmpty() ? 0 : salts.of(new ByteSlice().pointAt(text, 0, text.length));
    }

    private UrlReader<ByteSlice> newReader(UrlBatch urls) {
        return settings.normalize() == Normalize.NONE
                ? new OpaqueKeyReader(urls.takesEmptyKeys())
                : new CrawlerKeyReader(settings.sortQuery(), settings.keepFragment(), dropParams);
    }
}
