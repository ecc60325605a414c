package dev.urlsieve.url;

/** Says why a text is no URL of ours. It has no stack trace, since one list can hold millions of bad lines. */
public final class InvalidUrlException extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;

    public InvalidUrlException(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
