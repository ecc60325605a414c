package dev.urlsieve.cli;

import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.net.URIBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a blacklist's rules. The service checks them. */
final class RuleFlags {
    @Option(names = "--scope", description = "Blacklists: url, prefix, host, domain or subdomains")
    private @Nullable String scope;

    @Option(names = "--action", description = "Blacklists: block or allow")
    private @Nullable String action;

    @Option(names = "--reason", description = "Blacklists: shown with each check that the rule decides")
    private @Nullable String reason;

    @Option(names = "--ttl", description = "Blacklists: how long the rule lasts, such as 12h")
    private @Nullable String ttl;

    @Option(names = "--force", description = "Blacklists: let a rule cover a whole registry suffix")
    private boolean force;

    ClassicRequestBuilder addTo(ClassicRequestBuilder request) {
        URIBuilder uri = new URIBuilder(request.getUri());
        BiConsumer<String, @Nullable String> add =
                (name, value) -> Optional.ofNullable(value).ifPresent(given -> uri.addParameter(name, given));
        add.accept("scope", scope);
        add.accept("action", action);
        add.accept("reason", reason);
        add.accept("ttl", ttl);
        if (force) {
            uri.addParameter("force", "true");
        }
        return request.setUri(uri.toString());
    }
}
