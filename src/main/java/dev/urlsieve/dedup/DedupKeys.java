package dev.urlsieve.dedup;

import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bloom.Fingerprint;
import dev.urlsieve.bloom.Fingerprints;
import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.IdempotencyLog;
import dev.urlsieve.filter.Normalize;
import dev.urlsieve.filter.UrlBatch;
import dev.urlsieve.url.CrawlerKeyReader;
import dev.urlsieve.url.InvalidUrlException;
import dev.urlsieve.url.OpaqueKeyReader;
import dev.urlsieve.url.ParamNames;
import dev.urlsieve.url.UrlReader;
import java.nio.charset.StandardCharsets;

/** How one dedup filter turns what callers send into fingerprints. */
public final class DedupKeys {
    private final FilterSettings settings;
    private final ParamNames dropParams;
    private final Hasher128 hasher;

    public DedupKeys(FilterDefinition definition) {
        settings = definition.settings();
        dropParams = new ParamNames(settings.dropParams(), definition.format() > 1);
        hasher = Fingerprints.hasher(definition.seed());
    }

    public HashedBatch hash(UrlBatch urls) {
        return new HashedBatch(urls, newReader(urls), hasher);
    }

    /** A remove's body differs from an add's of the same URLs, so that neither gets the other's answers. */
    public IdempotencyLog.Request request(boolean isAdd, String idempotencyKey, UrlBatch urls) {
        Fingerprint body = urls.digest(hasher);
        return IdempotencyLog.Request.of(
                idempotencyKey, isAdd ? body : new Fingerprint(~body.high(), body.low()), hasher);
    }

    public Fingerprint requestKey(String idempotencyKey) {
        return IdempotencyLog.Request.hash(idempotencyKey, hasher);
    }

    public String normalize(UrlBatch urls, int index) throws InvalidUrlException {
        return urls.read(index, newReader(urls)).toString();
    }

    Fingerprint ofNormalized(String key) {
        return Fingerprint.of(hasher.hashBytesTo128Bits(key.getBytes(StandardCharsets.UTF_8)));
    }

    private UrlReader<ByteSlice> newReader(UrlBatch urls) {
        return settings.normalize() == Normalize.NONE
                ? new OpaqueKeyReader(urls.takesEmptyKeys())
                : new CrawlerKeyReader(settings.sortQuery(), settings.keepFragment(), dropParams);
    }
}
