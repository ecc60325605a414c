package dev.urlsieve.subscription;

import com.google.common.base.Throwables;
import dev.urlsieve.filter.Refusal;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.ConnectTimeoutException;

/** Says why a download failed in our own words, since the client's can quote the address or the server. */
final class DownloadFailures {
    /** Where the reader repeats a line or a parser's message. Names of columns and members are in no brackets. */
    private static final Pattern QUOTATION = Pattern.compile("(?s) \\(.*");

    /** A key can be a URL or the like. */
    private static final Pattern ODD_NAME = Pattern.compile("(?<= )'(?![\\w .#-]{1,30}')[^']*+'");

    private DownloadFailures() {}

    static Refusal tooSlow() {
        return new Refusal(Refusal.Kind.TOO_SLOW, "The download took longer than urlsieve.limits.feed-timeout.");
    }

    static Refusal explain(Throwable failure) {
        return Refusal.unavailable(reason(Throwables.getCausalChain(failure)));
    }

    /** The feed reader quotes what it refuses, and a server's error text often repeats the token it was sent. */
    static Refusal withoutQuotes(Refusal refusal) {
        return refusal.kind() == Refusal.Kind.INVALID
                ? Refusal.invalid(
                        ODD_NAME.matcher(QUOTATION.matcher(refusal.detail()).replaceFirst("."))
                                .replaceAll("'...'"))
                : refusal;
    }

    private static String reason(List<Throwable> causes) {
        if (causes.stream().anyMatch(ConnectTimeoutException.class::isInstance)) {
            return "Connecting took longer than urlsieve.limits.feed-connect-timeout.";
        }
        if (causes.stream().anyMatch(UnknownHostException.class::isInstance)) {
            return "The server's name could not be resolved.";
        }
        if (causes.stream().anyMatch(ConnectException.class::isInstance)) {
            return "The server could not be reached.";
        }
        if (causes.stream().anyMatch(SSLException.class::isInstance)) {
            return "The TLS handshake failed. Check that Java trusts the server's certificate.";
        }
        if (causes.stream().anyMatch(SocketTimeoutException.class::isInstance)) {
            return tooSlow().detail();
        }
        return "The download was cut off or malformed ("
                + causes.get(causes.size() - 1).getClass().getSimpleName() + ").";
    }
}
