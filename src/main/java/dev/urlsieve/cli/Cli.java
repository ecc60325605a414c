package dev.urlsieve.cli;

import com.google.common.base.Strings;
import dev.urlsieve.filter.Refusal;
import java.util.stream.Stream;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "urlsieve",
        description = {
            "With no command, or only --settings, this starts the service.",
            "Commands take their API key from URLSIEVE_KEY, and exit with 2 on an error."
        },
        subcommands = {
            DedupCommand.class,
            CheckCommand.class,
            ChangeCommand.Add.class,
            ChangeCommand.Remove.class,
            EnqueueCommand.class,
            WorkCommand.class,
            ImportCommand.class,
            ScanCommand.class,
            RuleCommands.Search.class,
            RuleCommands.Export.class,
            RuleCommands.Hits.class,
            PolicyCommand.class,
            SourceCommands.Listing.class,
            SourceCommands.Subscribe.class,
            SourceCommands.Unsubscribe.class,
            SourceCommands.Refresh.class,
            SourceCommands.Rollback.class,
            SourceCommands.Pause.class,
            SourceCommands.Resume.class,
            SourceCommands.Drop.class,
            CreateCommand.class,
            StatsCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            SizeCommand.class,
            SquidCommand.class
        })
public final class Cli {
    /** Never 1, which says "absent". */
    private static final int ERROR = 2;

    private static final char UNDECODABLE = '\uFFFD';

    @Option(
            names = "--server",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "The service. By default URLSIEVE_URL, or http://127.0.0.1:8080")
    private String server = Strings.isNullOrEmpty(System.getenv("URLSIEVE_URL"))
            ? "http://127.0.0.1:8080"
            : System.getenv("URLSIEVE_URL");

    @SuppressWarnings("unused") // Picocli reads it.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help")
    private boolean wantsHelp;

    /** The service's own arguments all look like --name=value. */
    public static boolean isAskedFor(String... arguments) {
        return Stream.of(arguments).anyMatch(argument -> !argument.startsWith("--") || argument.equals("--help"));
    }

    /** Returns the exit status. */
    public static int run(String... arguments) {
        // The HTTP client's log would go to standard output, and takes long to set up.
        System.setProperty("slf4j.provider", NOP_FallbackServiceProvider.class.getName());
        System.setProperty("slf4j.internal.verbosity", "WARN");
        try {
            if (Stream.of(arguments).anyMatch(argument -> argument.indexOf(UNDECODABLE) >= 0)) {
                throw new Failure(
                        "An argument has bytes that are not text in this locale. Set LC_ALL=C.UTF-8, or percent-encode them.");
            }
            int status = new CommandLine(new Cli())
                    .setExpandAtFiles(false)
                    .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
                    .execute(arguments);
            return System.out.checkError() ? report(new Failure("Standard output can't be written.")) : status;
        } catch (RuntimeException | Error e) {
            return report(e);
        }
    }

    Service service() {
        return new Service(server, System.getenv("URLSIEVE_KEY"));
    }

    private static int report(Throwable failure) {
        boolean isExplained = failure instanceof Failure || failure instanceof Refusal;
        Terminal.warn(isExplained ? String.valueOf(failure.getMessage()) : failure.toString());
        return ERROR;
    }
}
