package dev.urlsieve.http;

import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.blacklist.Blacklist;
import dev.urlsieve.blacklist.RuleOptions;
import dev.urlsieve.config.Limits;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.feed.UrlListImport;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Normalize;
import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.registry.NamedFilter;
import dev.urlsieve.registry.Tally;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Fills a filter from a file, and shows a sample of what it holds. */
@RestController
class ContentsController {
    private static final long DEFAULT_SAMPLE_COUNT = 10;

    record ImportReply(long added, long duplicates, long skipped, List<ImportReport.LineError> errors) {}

    record SampleReply(List<String> urls) {}

    private final FilterRegistry registry;
    private final Bodies bodies;
    private final Limits limits;

    ContentsController(FilterRegistry registry, Bodies bodies, Limits limits) {
        this.bodies = bodies;
        this.registry = registry;
        this.limits = limits;
    }

    @PostMapping("/v1/filters/{name}/import")
    ImportReply importList(@PathVariable String name, HttpServletRequest request) {
        NamedFilter named = registry.get(name);
        if (named.filter() instanceof Blacklist blacklist) {
            return importRules(blacklist, named.adds(), request);
        }
        FormFields.ofQuery(request);
        FilterSettings settings = named.filter().settings();
        ImportReport report = new UrlListImport(
                        urls -> named.add(urls, null), limits.urlBytes(), settings.normalize() == Normalize.NONE)
                .run(bodies.openTextFile(request, FilterKind.DEDUP));
        return new ImportReply(report.added(), report.duplicates(), report.skipped(), report.errors());
    }

    @GetMapping("/v1/filters/{name}/sample")
    SampleReply sample(@PathVariable String name, HttpServletRequest request) {
        long count =
                requireNonNullElse(FormFields.ofQuery(request, "count").wholeNumber("count"), DEFAULT_SAMPLE_COUNT);
        Fields.between("count", count, 0L, (long) FilterSettings.MAX_SAMPLE_SIZE);
        return new SampleReply(registry.get(name).filter().sample((int) count));
    }

    private ImportReply importRules(Blacklist blacklist, Tally adds, HttpServletRequest request) {
        RuleOptions options =
                RuleOptions.of(FormFields.ofQuery(request, RuleOptions.FIELDS).texts());
        FeedReader feed = new FeedReader(
                bodies.openTextFile(request, FilterKind.BLACKLIST),
                limits.urlBytes(),
                options.force(),
                options.scope());
        Blacklist.Imported imported = blacklist.importRules(feed, options);
        adds.yes().add(imported.added());
        adds.no().add(imported.duplicates());
        adds.invalid().add(feed.skipped());
        return new ImportReply(imported.added(), imported.duplicates(), feed.skipped(), feed.errors());
    }
}
