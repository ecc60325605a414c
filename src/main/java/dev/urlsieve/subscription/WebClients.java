package dev.urlsieve.subscription;

import com.google.common.base.Suppliers;
import java.net.Proxy;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.util.Timeout;

/** The HTTP clients for downloads. They neither follow redirects nor retry, which are ours to judge. */
public final class WebClients {
    private static final int MAX_HEADER_BYTES = 32 * 1024;
    private static final int MAX_HEADERS = 200;

    private final Proxies proxies;
    private final AddressGuard guard;
    private final Supplier<CloseableHttpClient> open;

    /** Uses no proxy, and connects only where the guard lets it. */
    private final Supplier<CloseableHttpClient> guarded;

    public WebClients(FeedLimits limits, Map<String, String> environment, AddressGuard guard) {
        proxies = new Proxies(environment);
        this.guard = guard;
        // Loading the trusted certificates would slow every start.
        open = Suppliers.memoize(() -> builder(limits, SystemDefaultDnsResolver.INSTANCE)
                .setProxySelector(proxies)
                .setDefaultCredentialsProvider(proxies.credentials())
                .build());
        guarded = Suppliers.memoize(() -> builder(limits, guard)
                .setRoutePlanner(new DefaultRoutePlanner(null))
                .build());
    }

    CloseableHttpClient forTarget(URI target, boolean isGuarded) throws UnknownHostException {
        if (isGuarded && proxies.select(target).stream().noneMatch(proxy -> proxy.type() == Proxy.Type.HTTP)) {
            return guarded.get();
        }
        if (isGuarded) {
            guard.checkAllAddressesOf(target.getHost());
        }
        return open.get();
    }

    private static HttpClientBuilder builder(FeedLimits limits, DnsResolver resolver) {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(resolver)
                        .setTlsSocketStrategy(DefaultClientTlsStrategy.createSystemDefault())
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(Http1Config.custom()
                                        .setMaxLineLength(MAX_HEADER_BYTES)
                                        .setMaxHeaderCount(MAX_HEADERS)
                                        .build())
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.of(limits.connectTimeout()))
                                .setSocketTimeout(Timeout.of(limits.timeout()))
                                .build())
                        .build())
                .setUserAgent("urlsieve")
                // Fetches are far apart, and a kept connection that the server has closed would fail one.
                .setConnectionReuseStrategy((request, response, context) -> false)
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableContentCompression()
                .disableCookieManagement();
    }
}
