package dev.urlsieve.subscription;

import com.google.common.base.Ascii;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.jspecify.annotations.Nullable;

/** The JVM's own proxy for a scheme if it has one, and else the one that the environment names, as curl reads it. */
final class Proxies extends ProxySelector {
    private static final List<String> SCHEMES = List.of("http", "https");

    private final Map<String, String> environment;

    Proxies(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public List<Proxy> select(URI target) {
        String scheme = Ascii.toLowerCase(target.getScheme());
        URI proxy = System.getProperty(scheme + ".proxyHost") == null ? named(scheme) : null;
        if (proxy == null) {
            return ProxySelector.getDefault().select(target);
        }
        return List.of(
                isExempt(target.getHost())
                        ? Proxy.NO_PROXY
                        : new Proxy(
                                Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.getHost(), portOf(proxy))));
    }

    @Override
    public void connectFailed(URI target, SocketAddress proxy, IOException failure) {}

    /** The user names and passwords in the variables, each for its own proxy alone. */
    CredentialsProvider credentials() {
        BasicCredentialsProvider credentials = new BasicCredentialsProvider();
        for (String scheme : SCHEMES) {
            URI proxy = parse(variable(scheme + "_proxy"));
            String userInfo = proxy == null ? null : proxy.getUserInfo();
            if (proxy != null && userInfo != null) {
                credentials.setCredentials(
                        new AuthScope(proxy.getHost(), portOf(proxy)),
                        new UsernamePasswordCredentials(
                                StringUtils.substringBefore(userInfo, ':'),
                                StringUtils.substringAfter(userInfo, ':').toCharArray()));
            }
        }
        return credentials;
    }

    private @Nullable URI named(String scheme) {
        String value = variable(scheme + "_proxy");
        URI proxy = parse(value);
        if (proxy == null && !value.isEmpty()) {
            throw Refusal.unavailable(Ascii.toUpperCase(scheme) + "_PROXY must have the form http://host:port.");
        }
        return proxy;
    }

    private static @Nullable URI parse(String value) {
        try {
            URI proxy = new URI(value.contains("://") ? value : "http://" + value);
            return "http".equalsIgnoreCase(proxy.getScheme()) && proxy.getHost() != null ? proxy : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    private boolean isExempt(String host) {
        String dotted = "." + Ascii.toLowerCase(StringUtils.strip(host, "[]"));
        return Stream.of(StringUtils.split(Ascii.toLowerCase(variable("no_proxy")), ", "))
                .anyMatch(name -> name.equals("*") || dotted.endsWith("." + StringUtils.stripStart(name, "*.")));
    }

    private String variable(String name) {
        return environment
                .getOrDefault(name, environment.getOrDefault(Ascii.toUpperCase(name), ""))
                .strip();
    }

    private static int portOf(URI proxy) {
        return proxy.getPort() < 0 ? 80 : proxy.getPort();
    }
}
