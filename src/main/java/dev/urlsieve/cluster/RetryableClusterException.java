package dev.urlsieve.cluster;

import javax.cache.CacheException;
import org.apache.ignite.IgniteException;

/** A step that failed because members are coming or going, or data is moving. It is worth another try. */
final class RetryableClusterException extends RuntimeException {
    private static final long serialVersionUID = 1;

    RetryableClusterException(String what) {
        super(what, null, false, false);
    }

    /** Ignite throws the last of these when it has stopped. */
    static boolean covers(Throwable failure) {
        return failure instanceof RetryableClusterException
                || failure instanceof IgniteException
                || failure instanceof CacheException
                || failure instanceof IllegalStateException;
    }
}
