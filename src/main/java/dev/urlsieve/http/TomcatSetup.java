package dev.urlsieve.http;

import dev.urlsieve.config.Limits;
import org.apache.catalina.Valve;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** The parts of Tomcat's set-up that Spring has no property for, or that follow from our limits. */
@Component
class TomcatSetup implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    /** At the default 8 KiB, reading one batch takes ten system calls. */
    private static final int READ_BUFFER_BYTES = 64 * 1024;

    private static final int OTHER_HEADER_BYTES = 8 * 1024;

    private final Limits limits;

    TomcatSetup(Limits limits) {
        this.limits = limits;
    }

    @Override
    public void customize(TomcatServletWebServerFactory factory) {
        factory.addConnectorCustomizers(connector -> {
            connector.setProperty("socket.appReadBufSize", String.valueOf(READ_BUFFER_BYTES));
            // The longest URL must fit in a query string with every byte escaped.
            ((AbstractHttp11Protocol<?>) connector.getProtocolHandler())
                    .setMaxHttpRequestHeaderSize(3 * limits.urlBytes() + OTHER_HEADER_BYTES);
        });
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
}
