package dev.urlsieve.http;

import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.config.Limits;
import dev.urlsieve.feed.ImportReport;
import dev.urlsieve.feed.UrlListImport;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Normalize;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.registry.FilterRegistry;
import dev.urlsieve.registry.NamedFilter;
import jakarta.servlet.http.HttpServletRequest;
import java.io.InputStream;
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
        FormFields.ofQuery(request);
        NamedFilter named = registry.get(name);
        FilterSettings settings = named.filter().settings();
        ImportReport report = new UrlListImport(
                        urls -> named.add(urls, null), limits.urlBytes(), settings.normalize() == Normalize.NONE)
                .run(openFile(request, settings.kind()));
        return new ImportReply(report.added(), report.duplicates(), report.skipped(), report.errors());
    }

    @GetMapping("/v1/filters/{name}/sample")
    SampleReply sample(@PathVariable String name, HttpServletRequest request) {
        long count =
                requireNonNullElse(FormFields.ofQuery(request, "count").wholeNumber("count"), DEFAULT_SAMPLE_COUNT);
        Fields.between("count", count, 0L, (long) FilterSettings.MAX_SAMPLE_SIZE);
        return new SampleReply(registry.get(name).filter().sample((int) count));
    }

    private InputStream openFile(HttpServletRequest request, FilterKind kind) {
        long maxBytes = (kind == FilterKind.DEDUP ? limits.dedupImportSize() : limits.blacklistImportSize()).toBytes();
        return bodies.openTextFile(
                request,
                maxBytes,
                () -> new Refusal(
                        Refusal.Kind.TOO_LARGE,
                        "The file is over %d bytes, unpacked. Split it, or raise urlsieve.limits.%s-import-size."
                                .formatted(maxBytes, kind)));
    }
}
