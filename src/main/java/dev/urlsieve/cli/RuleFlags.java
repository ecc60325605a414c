package dev.urlsieve.cli;

import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.net.URIBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a blacklist's rules. The service checks them. */
final class RuleFlags {
    @Option(
            names = "--scope",
            description =
                    "Blacklists: url, prefix, host, domain, subdomains, range, pattern or regex. A seen-set's remove: host or domain")
    private @Nullable String scope;

    @Option(names = "--action", description = "Blacklists: block or allow")
    private @Nullable String action;

    @Option(
            names = "--important",
            description = "Blacklists: let an allow for a site overrule feeds' blocks on its pages")
    private boolean important;

    @Option(names = "--reason", description = "Blacklists: shown with each check that the rule decides")
    private @Nullable String reason;

    @Option(names = "--ttl", description = "Blacklists: how long the rule lasts, such as 12h")
    private @Nullable String ttl;

    @Option(names = "--force", description = "Blacklists: let a rule cover a whole registry suffix, or a vast range")
    private boolean force;

    @Option(names = "--category", description = "Blacklists: what kind of thing the rules block, such as malware")
    private @Nullable String category;

    ClassicRequestBuilder addTo(ClassicRequestBuilder request) {
        addParameter(request, "category", category);
        addParameter(request, "scope", scope);
        addParameter(request, "action", action);
        addParameter(request, "important", important ? "true" : null);
        addParameter(request, "reason", reason);
        addParameter(request, "ttl", ttl);
        addParameter(request, "force", force ? "true" : null);
        return request;
    }

    /** In the query, where the builder's own method would put a POST's in the body. */
    static void addParameter(ClassicRequestBuilder request, String name, @Nullable String value) {
        if (value != null) {
            request.setUri(
                    new URIBuilder(request.getUri()).addParameter(name, value).toString());
        }
    }
}
