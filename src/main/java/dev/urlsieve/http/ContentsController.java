package dev.urlsieve.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.urlsieve.blacklist.RuleSet;
import dev.urlsieve.blacklist.command.Imported;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.feed.FeedReader;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.feed.ListFile;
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
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Fills a filter from a file, and shows a sample of what it holds. */
@RestController
class ContentsController {
    private static final long DEFAULT_SAMPLE_COUNT = 10;

    record ImportReply(
            long added,
            long duplicates,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) long updated,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) long overridden,
            long skipped,
            List<ImportReport.LineError> errors,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings) {}

    record SampleReply(List<String> urls) {}

    private final FilterRegistry registry;
    private final Bodies bodies;

    ContentsController(FilterRegistry registry, Bodies bodies) {
        this.bodies = bodies;
        this.registry = registry;
    }

    @PostMapping("/v1/filters/{name}/import")
    ImportReply importList(@PathVariable String name, HttpServletRequest request) {
        NamedFilter named = registry.get(name);
        if (named.filter() instanceof RuleSet blacklist) {
            return importRules(blacklist, named.adds(), request);
        }
        ListFile file = bodies.openList(request, FormFields.ofQuery(request, ListFile.FIELDS), FilterKind.DEDUP);
        ImportReport report = new UrlListImport(file, urls -> named.add(urls, null))
                .run(named.filter().settings().normalize() == Normalize.NONE);
        return new ImportReply(report.added(), report.duplicates(), 0, 0, report.skipped(), report.errors(), List.of());
    }

    @GetMapping("/v1/filters/{name}/sample")
    SampleReply sample(@PathVariable String name, HttpServletRequest request) {
        long count =
                requireNonNullElse(FormFields.ofQuery(request, "count").wholeNumber("count"), DEFAULT_SAMPLE_COUNT);
        Fields.between("count", count, 0L, (long) FilterSettings.MAX_SAMPLE_SIZE);
        return new SampleReply(registry.get(name).filter().sample((int) count));
    }

    private ImportReply importRules(RuleSet blacklist, Tally adds, HttpServletRequest request) {
        FormFields query = FormFields.ofQuery(
                request,
                Stream.concat(RuleOptions.FIELDS.stream(), ListFile.FIELDS.stream())
                        .toList());
        RuleOptions options = RuleOptions.of(query.texts());
        FeedReader feed = new FeedReader(bodies.openList(request, query, FilterKind.BLACKLIST), options);
        Imported imported = blacklist.importRules(feed, options);
        adds.yes().add(imported.added());
        adds.no().add(imported.duplicates());
        adds.invalid().add(feed.report().skipped());
        return new ImportReply(
                imported.added(),
                imported.duplicates(),
                imported.updated(),
                imported.overridden(),
                feed.report().skipped(),
                feed.report().errors(),
                feed.warnings());
    }
}
