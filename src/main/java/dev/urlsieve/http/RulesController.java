package dev.urlsieve.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.Sources;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.source.RulePage;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.subscription.Subscriptions;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A blacklist's sources and rules. */
@RestController
class RulesController {
    private static final long DEFAULT_PAGE = 100;
    private static final long LARGEST_PAGE = 1_000;

    record Replaced(
            long rules,
            Action action,
            long skipped,
            List<ImportReport.LineError> errors,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings) {}

    record SourceReply(
            String name,
            Action action,
            long rules,
            long skipped,
            List<SkippedLines.Reason> errors,
            @Nullable Instant lastRefresh,
            @Nullable String lastError) {
        static SourceReply of(SourceInfo source) {
            return new SourceReply(
                    source.name(),
                    source.action(),
                    source.rules(),
                    source.skipped().count(),
                    source.skipped().reasons(),
                    source.lastRefresh(),
                    source.lastError());
        }
    }

    record SourceList(List<SourceReply> sources) {}

    private final FilterRegistry registry;
    private final Bodies bodies;
    private final Subscriptions subscriptions;

    RulesController(FilterRegistry registry, Bodies bodies, Subscriptions subscriptions) {
        this.registry = registry;
        this.bodies = bodies;
        this.subscriptions = subscriptions;
    }

    @PutMapping("/v1/filters/{name}/sources/{source}")
    Replaced replace(@PathVariable String name, @PathVariable String source, HttpServletRequest request) {
        FormFields query = FormFields.ofQuery(request, "scope", "action", "important", "force", "column", "members");
        RuleOptions options = RuleOptions.of(query.texts());
        Sources sources = blacklist(name).sources();
        Sources.checkName(source);
        FeedReader feed = new FeedReader(bodies.openList(request, query, FilterKind.BLACKLIST), options);
        long rules = sources.replace(source, feed, "", SourceInfo.ANY_SHRINK);
        return new Replaced(
                rules, feed.action(), feed.report().skipped(), feed.report().errors(), feed.warnings());
    }

    @PostMapping("/v1/filters/{name}/sources/{source}/refresh")
    SourceReply refresh(@PathVariable String name, @PathVariable String source, HttpServletRequest request) {
        boolean acceptsShrink = Fields.isTrue(
                "acceptShrink", FormFields.ofQuery(request, "acceptShrink").text("acceptShrink"));
        Sources sources = blacklist(name).sources();
        subscriptions.get(name, source).refreshNow(acceptsShrink);
        return SourceReply.of(
                sources.find(source).orElseThrow(() -> Refusal.unavailable("The source was dropped meanwhile.")));
    }

    @GetMapping("/v1/filters/{name}/sources")
    SourceList sources(@PathVariable String name, HttpServletRequest request) {
        FormFields.ofQuery(request);
        return new SourceList(
                blacklist(name).sources().list().stream().map(SourceReply::of).toList());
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

    private RuleSet blacklist(String name) {
        if (registry.get(name).filter() instanceof RuleSet blacklist) {
            return blacklist;
        }
        throw Refusal.invalid("'" + name + "' is a dedup filter. Only a blacklist has rules and sources.");
    }
}
