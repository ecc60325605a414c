package dev.urlsieve.http;

import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.blacklist.Blacklist;
import dev.urlsieve.blacklist.RuleOptions;
import dev.urlsieve.blacklist.RulePage;
import dev.urlsieve.blacklist.SourceInfo;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.config.Limits;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.registry.FilterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A blacklist's sources and rules. */
@RestController
class RulesController {
    private static final long DEFAULT_PAGE = 100;
    private static final long LARGEST_PAGE = 1_000;

    record Replaced(long rules, long skipped, List<ImportReport.LineError> errors) {}

    record SourceReply(
            String name,
            long rules,
            @Nullable Instant lastRefresh,
            @Nullable String lastError) {}

    record SourceList(List<SourceReply> sources) {}

    private final FilterRegistry registry;
    private final Bodies bodies;
    private final Limits limits;

    RulesController(FilterRegistry registry, Bodies bodies, Limits limits) {
        this.registry = registry;
        this.bodies = bodies;
        this.limits = limits;
    }

    @PutMapping("/v1/filters/{name}/sources/{source}")
    Replaced replace(@PathVariable String name, @PathVariable String source, HttpServletRequest request) {
        RuleOptions options =
                RuleOptions.of(FormFields.ofQuery(request, "scope", "force").texts());
        Sources sources = blacklist(name).sources();
        Sources.checkName(source);
        FeedReader feed = new FeedReader(
                bodies.openTextFile(request, FilterKind.BLACKLIST),
                limits.urlBytes(),
                options.force(),
                options.scope());
        SourceInfo loaded = sources.replace(source, feed, "");
        return new Replaced(loaded.rules(), feed.skipped(), feed.errors());
    }

    @GetMapping("/v1/filters/{name}/sources")
    SourceList sources(@PathVariable String name, HttpServletRequest request) {
        FormFields.ofQuery(request);
        return new SourceList(blacklist(name).sources().list().stream()
                .map(it -> new SourceReply(it.name(), it.rules(), it.lastRefresh(), it.lastError()))
                .toList());
    }

    @DeleteMapping("/v1/filters/{name}/sources/{source}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void drop(@PathVariable String name, @PathVariable String source, HttpServletRequest request) {
        FormFields.ofQuery(request);
        blacklist(name).sources().drop(source);
    }

    @GetMapping("/v1/filters/{name}/rules")
    RulePage rules(@PathVariable String name, HttpServletRequest request) {
        FormFields query = FormFields.ofQuery(request, "q", "source", "cursor", "limit");
        long limit =
                Fields.between("limit", requireNonNullElse(query.wholeNumber("limit"), DEFAULT_PAGE), 1L, LARGEST_PAGE);
        return blacklist(name)
                .rules(new RulePage.Query(
                        requireNonNullElse(query.text("q"), ""), query.text("source"), query.text("cursor"), (int)
                                limit));
    }

    private Blacklist blacklist(String name) {
        if (registry.get(name).filter() instanceof Blacklist blacklist) {
            return blacklist;
        }
        throw Refusal.invalid("'" + name + "' is a dedup filter. Only a blacklist has rules and sources.");
    }
}
