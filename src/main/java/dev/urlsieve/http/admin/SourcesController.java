package dev.urlsieve.http.admin;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import dev.urlsieve.blacklist.match.HitLog;
import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.Mode;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.Scope;
import dev.urlsieve.blacklist.rule.SkippedLines;
import dev.urlsieve.blacklist.source.Difference;
import dev.urlsieve.blacklist.source.SourceInfo;
import dev.urlsieve.engine.Curator;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.filter.Durations;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.http.body.Bodies;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.FormFields;
import dev.urlsieve.http.body.Json;
import dev.urlsieve.subscription.FeedSettings;
import dev.urlsieve.subscription.FeedSpec;
import dev.urlsieve.subscription.Feeds;
import dev.urlsieve.subscription.Subscription;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A blacklist's sources, and the subscriptions that keep them current. */
@RestController
@RequestMapping("/v1/filters/{name}")
record SourcesController(Engine engine, Bodies bodies) {
    record UploadReply(
            long rules,
            Action action,
            long skipped,
            List<ImportReport.LineError> errors,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String category,

            Mode mode,

            @JsonUnwrapped @JsonIgnoreProperties("rules") @Nullable
            Difference difference) {}

    record Previous(long rules, @Nullable Instant lastRefresh) {}

    record SourceReply(
            String name,
            Action action,
            long rules,
            long skipped,
            List<SkippedLines.Reason> errors,
            @Nullable Instant lastRefresh,
            @Nullable String lastError,
            @Nullable String category,
            List<String> categories,
            Mode mode,
            long hits,
            boolean subscribed,
            boolean paused,
            @Nullable Previous previous) {
        static SourceReply of(SourceInfo source, Curator curator, HitLog.Report hits) {
            SourceInfo previous = source.previous();
            return new SourceReply(
                    source.name(),
                    source.action(),
                    source.rules(),
                    source.skipped().count(),
                    source.skipped().reasons(),
                    source.lastRefresh(),
                    source.lastError(),
                    source.category(),
                    source.categories(),
                    source.mode(),
                    hits.counts().getOrDefault(source.name(), 0L),
                    curator.isSubscribed(source.name()),
                    source.isPaused(),
                    previous == null ? null : new Previous(previous.rules(), previous.lastRefresh()));
        }
    }

    /** With no headers, and of the address only its server. */
    record SubscriptionReply(
            String source,
            String server,
            boolean configured,
            String interval,
            boolean required,
            double maxShrink,
            @Nullable String category,
            Mode mode,
            @Nullable Scope scope,
            Action action,
            boolean important,
            boolean force,
            @Nullable String column,
            @Nullable String members,
            boolean paused,
            long rules) {
        static SubscriptionReply of(Subscription subscription) {
            FeedSpec spec = subscription.spec();
            return new SubscriptionReply(
                    spec.source(),
                    spec.server(),
                    spec.isConfigured(),
                    Durations.format(spec.interval()),
                    spec.isRequired(),
                    spec.maxShrink(),
                    subscription
                            .stored()
                            .map(SourceInfo::category)
                            .orElse(spec.rules().category()),
                    spec.mode(),
                    spec.rules().scope(),
                    spec.rules().tier().action,
                    spec.rules().important(),
                    spec.rules().force(),
                    spec.column(),
                    spec.members(),
                    subscription.isPaused(),
                    subscription.stored().map(SourceInfo::rules).orElse(0L));
        }
    }

    @GetMapping("/sources")
    Map<String, List<SourceReply>> sources(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        Curator curator = engine.curate(exchange.caller, name);
        HitLog.Report hits = curator.hits();
        return Map.of("sources", Lists.transform(curator.sources(), source -> SourceReply.of(source, curator, hits)));
    }

    @PutMapping("/sources/{source}")
    UploadReply upload(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        FormFields query = exchange.query(
                "scope", "action", "important", "force", "column", "members", "category", "mode", "dryRun");
        RuleOptions options = RuleOptions.of(query.texts());
        Mode mode = Fields.choice("mode", query.text("mode"), Mode.ENFORCE);
        boolean isDryRun = query.isTrue("dryRun");
        Curator.Upload upload = engine.curate(exchange.caller, name)
                .upload(source, bodies.openList(exchange, query, FilterKind.BLACKLIST), options, mode, isDryRun);
        ImportReport report = upload.feed().report();
        return new UploadReply(
                upload.rules(),
                upload.feed().action(),
                report.skipped(),
                report.errors(),
                upload.warnings(),
                upload.category(),
                mode,
                upload.difference());
    }

    @DeleteMapping("/sources/{source}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void drop(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        exchange.query();
        engine.curate(exchange.caller, name).drop(source);
    }

    @PostMapping("/sources/{source}/refresh")
    SourceReply refresh(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        boolean acceptsShrink = exchange.query("acceptShrink").isTrue("acceptShrink");
        return change(name, source, exchange, curator -> curator.refresh(source, acceptsShrink));
    }

    @PostMapping("/sources/{source}/rollback")
    SourceReply rollBack(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        exchange.query();
        return change(name, source, exchange, curator -> curator.rollBack(source));
    }

    @PostMapping("/sources/{source}/pause")
    SourceReply pause(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        exchange.query();
        return change(name, source, exchange, curator -> curator.setPaused(source, true));
    }

    @PostMapping("/sources/{source}/resume")
    SourceReply resume(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        exchange.query();
        return change(name, source, exchange, curator -> curator.setPaused(source, false));
    }

    @GetMapping("/subscriptions")
    Map<String, List<SubscriptionReply>> subscriptions(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        return Map.of(
                "subscriptions",
                Lists.transform(
                        engine.curate(exchange.caller, name).subscriptions().list(), SubscriptionReply::of));
    }

    @GetMapping("/subscriptions/{source}")
    SubscriptionReply subscription(
            @PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        exchange.query();
        return SubscriptionReply.of(
                engine.curate(exchange.caller, name).subscriptions().get(source));
    }

    @PutMapping("/subscriptions/{source}")
    ResponseEntity<SubscriptionReply> subscribe(
            @PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        boolean acceptsShrink = exchange.query("acceptShrink").isTrue("acceptShrink");
        Curator curator = engine.curate(exchange.caller, name);
        Feeds feeds = curator.subscriptions();
        Bodies.reserveForStreaming(exchange);
        boolean isNew =
                curator.subscribe(source, Json.read(Bodies.readSettings(exchange), FeedSettings.class), acceptsShrink);
        return ResponseEntity.status(isNew ? HttpStatus.CREATED : HttpStatus.OK)
                .body(SubscriptionReply.of(feeds.get(source)));
    }

    @DeleteMapping("/subscriptions/{source}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void unsubscribe(@PathVariable String name, @PathVariable String source, @RequestAttribute Exchange exchange) {
        exchange.query();
        engine.curate(exchange.caller, name).unsubscribe(source);
    }

    private SourceReply change(String name, String source, Exchange exchange, Consumer<Curator> change) {
        Curator curator = engine.curate(exchange.caller, name);
        change.accept(curator);
        return SourceReply.of(curator.source(source), curator, curator.hits());
    }
}
