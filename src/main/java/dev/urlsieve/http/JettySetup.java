package dev.urlsieve.http;

import dev.urlsieve.config.Limits;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.http.body.Problems;
import java.util.Optional;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.slf4j.LoggerFactory;
import org.springframework.boot.jetty.servlet.JettyServletWebServerFactory;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.web.server.Http2;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** The parts of Jetty's set-up that Spring has no property for, or that follow from our limits. */
@Component
record JettySetup(Limits limits, FrontHandler front, SslBundles bundles)
        implements WebServerFactoryCustomizer<JettyServletWebServerFactory> {
    private static final int KIB = 1024;
    private static final long SMALL_HEAP_BYTES = 1L << 30;
    private static final int OTHER_HEADER_BYTES = 8 * KIB;
    private static final int CONNECTION_BYTES = 9 * KIB;
    private static final int TLS_CONNECTION_BYTES = 24 * KIB;
    private static final int MOST_CONNECTIONS = 10_000;
    private static final int ACCEPT_QUEUE = 1024;

    /** Of the memory for connections. */
    private static final double LONG_HEADS_SHARE = 0.25;

    private static final long HEAP = Runtime.getRuntime().maxMemory();

    @Override
    public void customize(JettyServletWebServerFactory factory) {
        if (factory.getHttp2() != null && factory.getHttp2().isEnabled()) {
            LoggerFactory.getLogger(JettySetup.class)
                    .warn("server.http2.enabled has no effect: the service speaks HTTP/1.1.");
            factory.setHttp2(new Http2());
        }
        // Jetty's default is half as many, and on two cores one selector answers a sixth fewer checks.
        factory.setSelectors(
                factory.getSelectors() > 0
                        ? factory.getSelectors()
                        : Runtime.getRuntime().availableProcessors());
        factory.addServerCustomizers(server -> {
            server.insertHandler(front);
            server.setErrorHandler(new Problems());
            ServerConnector connector = (ServerConnector) server.getConnectors()[0];
            setUpHttp(connector);
            SslConnectionFactory tls = connector.getConnectionFactory(SslConnectionFactory.class);
            server.addBean(connectionLimit(connector, tls == null ? CONNECTION_BYTES : TLS_CONNECTION_BYTES));
            String bundle = factory.getSsl() == null ? null : factory.getSsl().getBundle();
            if (tls != null && bundle != null) {
                bundles.addBundleUpdateHandler(bundle, renewed -> renew(tls, renewed));
            }
        });
    }

    private void setUpHttp(ServerConnector connector) {
        HttpConfiguration http =
                connector.getConnectionFactory(HttpConnectionFactory.class).getHttpConfiguration();
        // The longest URL must fit in a query string with every byte escaped.
        http.setRequestHeaderSize(3 * limits.urlBytes() + OTHER_HEADER_BYTES);
        // At Jetty's 8 KiB, reading one batch takes ten system calls.
        http.setInputBufferSize(HEAP < SMALL_HEAP_BYTES ? 16 * KIB : 64 * KIB);
        // Each connection would keep one, of many times its own size.
        http.setHeaderCacheSize(0);
        // The front handler refuses an ambiguous path itself, once it has asked for a key.
        http.setUriCompliance(UriCompliance.UNSAFE);
        // A proxy passes its visitor's Host on to the gate, and a probe sends an address.
        Optional.ofNullable(http.getCustomizer(SecureRequestCustomizer.class))
                .ifPresent(tls -> tls.setSniHostCheck(false));
        connector.addConnectionFactory(
                new HeadMemory(http, new MemoryBudget(HEAP, limits.connectionMemoryShare() * LONG_HEADS_SHARE)));
        connector.setAcceptQueueSize(ACCEPT_QUEUE);
        connector.setShutdownIdleTimeout(limits.stallTimeout().toMillis());
    }

    private ConnectionLimit connectionLimit(Connector connector, int connectionBytes) {
        double affordable = HEAP * limits.connectionMemoryShare() * (1 - LONG_HEADS_SHARE) / connectionBytes;
        return new ConnectionLimit((int) Math.max(2, Math.min(MOST_CONNECTIONS, affordable)), connector);
    }

    private static void renew(SslConnectionFactory tls, SslBundle bundle) {
        try {
            tls.getSslContextFactory().reload(factory -> factory.setSslContext(bundle.createSslContext()));
        } catch (Exception e) {
            throw new IllegalStateException("The renewed certificate can't be used", e);
        }
    }
}
