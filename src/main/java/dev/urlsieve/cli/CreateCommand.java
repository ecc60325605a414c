package dev.urlsieve.cli;

import dev.urlsieve.filter.FilterRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "create",
        description = "Create a filter, unless it is there with the same settings, and print its stats")
final class CreateCommand extends FilterCommand {
    @Mixin
    private SizeFlags size = new SizeFlags();

    @Option(names = "--sample-size", description = "URLs to keep as a sample")
    private @Nullable Integer sampleSize;

    @Option(names = "--normalize", description = "standard, or none for keys that are no URLs")
    private @Nullable String normalize;

    @Option(names = "--sort-query", description = "Ignore the order of query parameters")
    private @Nullable Boolean sortQuery;

    @Option(names = "--keep-fragment", description = "Tell URLs apart by what follows #")
    private @Nullable Boolean keepFragment;

    @Option(
            names = "--drop-params",
            split = ",",
            paramLabel = "NAME",
            description = "Query parameters to ignore, such as utm_*")
    private @Nullable List<String> dropParams;

    @Option(names = "--max-attempts", description = "Attempts after which a queued URL is kept as failed")
    private @Nullable Integer maxAttempts;

    @Override
    public Integer call() {
        FilterRequest fields = new FilterRequest(
                size.kind,
                size.expectedInsertions,
                size.falsePositiveRate,
                sampleSize,
                normalize,
                sortQuery,
                keepFragment,
                dropParams,
                size.ttl,
                null,
                maxAttempts);
        Terminal.showJson(service().json(request("PUT", ""), fields));
        return 0;
    }
}
