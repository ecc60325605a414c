package dev.urlsieve.cluster.rpc;

/** A step that failed because members are coming or going, or data is moving. It is worth another try. */
public final class RetryableClusterException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final String STARTING = "a member is starting";

    public RetryableClusterException(String what) {
        super(what, null, false, false);
    }

    public static RetryableClusterException memberIsStarting() {
        return new RetryableClusterException(STARTING);
    }

    /** Unlike other failures, that shows that the member can be reached. */
    public boolean isOfMemberStarting() {
        return STARTING.equals(getMessage());
    }
}
