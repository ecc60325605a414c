package dev.urlsieve.http;

import java.time.Duration;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.IdleTimeout;
import org.eclipse.jetty.io.ssl.SslConnection;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.internal.HttpConnection;

/**
 * Once no more connections fit, idle ones make room for those that wait, such as a probe. Jetty's own way is to shorten
 * every connection's time-out, which would cut running uploads off too.
 */
final class ConnectionLimit extends NetworkConnectionLimit {
    private static final Duration IDLE_WHEN_FULL = Duration.ofSeconds(2);
    private static final Duration SWEEP = Duration.ofMillis(500);

    private final Connector connector;

    ConnectionLimit(int most, Connector connector) {
        super(most, connector);
        this.connector = connector;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        sweep();
    }

    private void sweep() {
        if (getNetworkConnectionCount() + getPendingNetworkConnectionCount() >= getMaxNetworkConnectionCount()) {
            connector.getConnectedEndPoints().stream()
                    .filter(ConnectionLimit::isIdle)
                    .forEach(EndPoint::close);
        }
        if (isRunning()) {
            connector.getServer().getScheduler().schedule(this::sweep, SWEEP);
        }
    }

    private static boolean isIdle(EndPoint socket) {
        Connection connection = socket.getConnection() instanceof SslConnection tls
                ? tls.getSslEndPoint().getConnection()
                : socket.getConnection();
        return ((IdleTimeout) socket).getIdleFor() > IDLE_WHEN_FULL.toMillis()
                && connection instanceof HttpConnection http
                && http.getHttpChannel().getRequest() == null;
    }
}
