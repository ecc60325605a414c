package dev.urlsieve.http;

import dev.urlsieve.config.Limits;
import java.sql.DriverManager;
import org.apache.catalina.Valve;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.coyote.ContinueResponseTiming;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** The parts of Tomcat's set-up that Spring has no property for, or that follow from our limits. */
@Component
class TomcatSetup implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    private static final int KIB = 1024;
    private static final long SMALL_HEAP_BYTES = 1L << 30;
    private static final int OTHER_HEADER_BYTES = 8 * KIB;

    /** Tomcat's output, servlet and character buffers for one connection. */
    private static final int OTHER_BUFFER_BYTES = 48 * KIB;

    private static final int MOST_CONNECTIONS = 8192;

    private final Limits limits;

    TomcatSetup(Limits limits) {
        this.limits = limits;
    }

    @Override
    public void customize(TomcatServletWebServerFactory factory) {
        findNoJdbcDrivers();
        factory.addConnectorCustomizers(this::setLimits);
        factory.addContextCustomizers(context -> {
            StandardHost host = (StandardHost) context.getParent();
            for (Valve valve : host.getPipeline().getValves()) {
                if (valve instanceof ErrorReportValve) {
                    host.getPipeline().removeValve(valve);
                }
            }
            host.setErrorReportValveClass(ProblemValve.class.getName());
        });
    }

    /** As it stops, Tomcat would load Ignite's JDBC driver, and Java 24 and later warn about what that calls. */
    private static void findNoJdbcDrivers() {
        Thread current = Thread.currentThread();
        ClassLoader own = current.getContextClassLoader();
        current.setContextClassLoader(ClassLoader.getPlatformClassLoader());
        try {
            // Only the first call searches.
            DriverManager.getDrivers();
        } finally {
            current.setContextClassLoader(own);
        }
    }

    private void setLimits(Connector connector) {
        AbstractHttp11Protocol<?> http = (AbstractHttp11Protocol<?>) connector.getProtocolHandler();
        long heap = Runtime.getRuntime().maxMemory();

        // At Tomcat's 8 KiB, reading one batch takes ten system calls.
        int readBuffer = heap < SMALL_HEAP_BYTES ? 16 * KIB : 64 * KIB;
        connector.setProperty("socket.appReadBufSize", String.valueOf(readBuffer));

        // The longest URL must fit in a query string with every byte escaped.
        int head = 3 * limits.urlBytes() + OTHER_HEADER_BYTES;
        http.setMaxHttpRequestHeaderSize(head);

        // Each connection can have a thread, so stalled uploads leave some for health checks.
        double affordable = heap * limits.connectionMemoryShare() / (head + 2 * readBuffer + OTHER_BUFFER_BYTES);
        int connections = (int) Math.max(1, Math.min(MOST_CONNECTIONS, affordable));
        http.setMaxConnections(connections);
        http.setMaxThreads(connections);
        http.setConnectionTimeout((int) limits.stallTimeout().toMillis());

        // A client that sends all before it reads sees our refusal only if we take its body. One that asks is spared
        // that.
        http.setMaxSwallowSize((int) Math.min(Integer.MAX_VALUE, 2L * limits.batchBytes()));
        http.setContinueResponseTiming(ContinueResponseTiming.ON_REQUEST_BODY_READ.toString());
    }
}
