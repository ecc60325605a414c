package dev.urlsieve.cli;

import java.util.Set;

/** Ends a command with a message for its user. */
final class Failure extends RuntimeException {
    static final int NO_REPLY = 0;

    private static final long serialVersionUID = 1;

    /** The reply's HTTP status, or {@link #NO_REPLY}, or -1 if this is not about a request. */
    final int status;

    Failure(String message) {
        this(message, -1);
    }

    Failure(String message, int status) {
        super(message, null, false, false);
        this.status = status;
    }

    boolean isOfRequest() {
        return status >= NO_REPLY;
    }

    /** A proxy in between says 502 or 504 for a reply that it lost. */
    boolean isWorthRetrying() {
        return Set.of(NO_REPLY, 408, 429, 502, 503, 504).contains(status);
    }
}
