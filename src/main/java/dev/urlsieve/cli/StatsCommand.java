package dev.urlsieve.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "stats", description = "Print a filter's settings and figures as JSON")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class StatsCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "FILTER", description = "By default all")
    private @Nullable String filter;

    @ParentCommand
    private Cli cli;

    @Override
    public void run() {
        Service service = cli.service();
        Terminal.showJson(filter == null ? service.json(service.request("GET", "/v1/filters")) : service.stats(filter));
    }
}
