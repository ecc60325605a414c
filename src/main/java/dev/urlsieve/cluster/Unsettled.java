package dev.urlsieve.cluster;

import javax.cache.CacheException;
import org.apache.ignite.IgniteException;

/** A step that failed because members are coming or going, or data is moving. It is worth another try. */
final class Unsettled extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsettled(String what) {
        super(what, null, false, false);
    }

    /** Ignite throws the last of these when it has stopped. */
    static boolean covers(Throwable failure) {
        return failure instanceof Unsettled
                || failure instanceof IgniteException
                || failure instanceof CacheException
                || failure instanceof IllegalStateException;
    }
}
