package dev.urlsieve.dedup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.LongLongHashMap;
import com.dynatrace.hash4j.hashing.Hasher128;
import dev.urlsieve.bytes.ByteScan;
import dev.urlsieve.bytes.ByteSlice;
import dev.urlsieve.filter.ForgottenSites;
import dev.urlsieve.url.KeyParts;

/**
 * Makes the URLs of forgotten sites new again, by adding a salt to the low half of their fingerprints. That moves their
 * bits, and leaves their shard and their key in the queue, which come from the high half.
 */
final class SiteSalts {
    private final Hasher128 hasher;
    private final LongLongHashMap ofHosts = new LongLongHashMap();
    private final LongLongHashMap ofDomains = new LongLongHashMap();

    SiteSalts(ForgottenSites sites, Hasher128 hasher) {
        this.hasher = hasher;
        sites.salts().forEach((site, salt) -> {
            byte[] name = ForgottenSites.nameOf(site).getBytes(UTF_8);
            (ForgottenSites.isDomain(site) ? ofDomains : ofHosts)
                    .put(hasher.hashBytesToLong(name), hasher.hashLongToLong(salt));
        });
    }

    boolean isEmpty() {
        return ofHosts.isEmpty() && ofDomains.isEmpty();
    }

    /** 0 for a URL of any other site. */
    long of(ByteSlice key) {
        ByteSlice host = KeyParts.host(key);
        byte[] text = host.array();
        int end = host.from() + host.length();
        long salt = ofHosts.get(hasher.hashBytesToLong(text, host.from(), host.length()));
        for (int at = host.from(); at < end && !ofDomains.isEmpty(); at = ByteScan.indexOf(text, at, end, '.') + 1) {
            salt += ofDomains.get(hasher.hashBytesToLong(text, at, end - at));
        }
        return salt;
    }
}
