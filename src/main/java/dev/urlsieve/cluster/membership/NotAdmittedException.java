package dev.urlsieve.cluster.membership;

/** The cluster that this member found won't have it. The message says why. */
public final class NotAdmittedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final boolean isForGood;

    public NotAdmittedException(String why, boolean isForGood) {
        super(why, null, false, false);
        this.isForGood = isForGood;
    }
}
