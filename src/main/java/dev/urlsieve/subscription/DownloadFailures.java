package dev.urlsieve.subscription;

import com.google.common.base.Throwables;
import dev.urlsieve.filter.Refusal;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;

/** Says why a download failed in our own words, since the client's can quote the address or the server. */
final class DownloadFailures {
    private static final Pattern FROM_FIRST_QUOTE = Pattern.compile("(?s) [('].*");

    private DownloadFailures() {}

    static Refusal tooSlow() {
        return new Refusal(Refusal.Kind.TOO_SLOW, "The download took longer than urlsieve.limits.feed-timeout.");
    }

    static Refusal explain(Throwable failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        for (Throwable cause : causes) {
            if (cause instanceof Refusal refusal) {
                return refusal;
            }
        }
        return Refusal.unavailable(reason(causes));
    }

    /** The feed reader quotes what it refuses, and a server's error text often repeats the token it was sent. */
    static Refusal withoutQuotes(Refusal refusal) {
        return refusal.kind() == Refusal.Kind.INVALID
                ? Refusal.invalid(FROM_FIRST_QUOTE.matcher(refusal.detail()).replaceFirst("."))
                : refusal;
    }

    private static String reason(List<Throwable> causes) {
        if (causes.stream().anyMatch(HttpConnectTimeoutException.class::isInstance)) {
            return "Connecting took longer than urlsieve.limits.feed-connect-timeout.";
        }
        if (causes.stream().anyMatch(UnresolvedAddressException.class::isInstance)) {
            return "The server's name could not be resolved.";
        }
        if (causes.stream().anyMatch(ConnectException.class::isInstance)) {
            return "The server could not be reached.";
        }
        if (causes.stream().anyMatch(SSLHandshakeException.class::isInstance)) {
            return "The TLS handshake failed. Check that Java trusts the server's certificate.";
        }
        return "The download was cut off or malformed ("
                + causes.get(causes.size() - 1).getClass().getSimpleName() + ").";
    }
}
