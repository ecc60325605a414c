package dev.urlsieve.http.admin;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.source.RulePage;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.engine.Blacklist;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.engine.ImportResult;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.http.body.Bodies;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.FormFields;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What a filter holds: imports and samples, and a blacklist's sources and rules. */
@RestController
@RequestMapping("/v1/filters/{name}")
record ContentsController(Engine engine, Bodies bodies) {
    private static final long DEFAULT_SAMPLE_COUNT = 10;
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

    @PostMapping("/import")
    ImportResult importList(@PathVariable String name, @RequestAttribute Exchange exchange) {
        Filter filter = filter(name, exchange);
        FormFields query =
                exchange.query(Stream.concat(filter.optionNames(Operation.ADD).stream(), ListFile.FIELDS.stream())
                        .toList());
        return filter.importList(bodies.openList(exchange, query, filter), query.texts());
    }

    @GetMapping("/sample")
    Map<String, List<String>> sample(@PathVariable String name, @RequestAttribute Exchange exchange) {
        long count = requireNonNullElse(exchange.query("count").wholeNumber("count"), DEFAULT_SAMPLE_COUNT);
        return Map.of("urls", filter(name, exchange).sample(count));
    }

    @PutMapping("/sources/{source}")
    Replaced replace(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        FormFields query = exchange.query("scope", "action", "important", "force", "column", "members");
        RuleOptions options = RuleOptions.of(query.texts());
        Blacklist blacklist = blacklist(name, exchange);
        FeedReader feed = new FeedReader(bodies.openList(exchange, query, blacklist), options);
        long rules = blacklist.sources().replace(source, feed, "", SourceInfo.ANY_SHRINK);
        return new Replaced(
                rules, feed.action(), feed.report().skipped(), feed.report().errors(), feed.warnings());
    }

    @PostMapping("/sources/{source}/refresh")
    SourceReply refresh(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        boolean acceptsShrink = exchange.query("acceptShrink").isTrue("acceptShrink");
        return SourceReply.of(blacklist(name, exchange).refresh(source, acceptsShrink));
    }

    @GetMapping("/sources")
    Map<String, List<SourceReply>> sources(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        return Map.of(
                "sources", Lists.transform(blacklist(name, exchange).sources().list(), SourceReply::of));
    }

    @DeleteMapping("/sources/{source}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void drop(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        exchange.query();
        blacklist(name, exchange).sources().drop(source);
    }

    @GetMapping("/rules")
    RulePage rules(@PathVariable String name, @RequestAttribute Exchange exchange) {
        FormFields query = exchange.query("q", "source", "cursor", "limit");

        String text = Strings.nullToEmpty(query.text("q"));
        return blacklist(name, exchange)
                .rules(new RulePage.Query(text, query.text("source"), query.text("cursor"), pageLimit(query)));
    }

    static int pageLimit(FormFields query) {
        return Fields.between("limit", requireNonNullElse(query.wholeNumber("limit"), DEFAULT_PAGE), 1L, LARGEST_PAGE)
                .intValue();
    }

    private Filter filter(String name, Exchange exchange) {
        return engine.get(exchange.caller, Operation.CURATE, name);
    }

    private Blacklist blacklist(String name, Exchange exchange) {
        return filter(name, exchange)
                .asBlacklist()
                .orElseThrow(() ->
                        Refusal.invalid("'" + name + "' is a dedup filter. Only a blacklist has rules and sources."));
    }
}
