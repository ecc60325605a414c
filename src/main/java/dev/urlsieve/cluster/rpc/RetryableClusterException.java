package dev.urlsieve.cluster.rpc;

/** A step that failed because members are coming or going, or data is moving. It is worth another try. */
public final class RetryableClusterException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RetryableClusterException(String what) {
        super(what, null, false, false);
    }
}
