package dev.urlsieve.cli;

import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "enqueue", description = "Mark URLs as seen, and put those that were new in the filter's queue")
final class EnqueueCommand extends ChangeCommand {
    @Option(names = "--force", description = "Queue a seen URL too, unless it is unfinished")
    private boolean force;

    @Option(names = "--priority", description = "Higher goes first. By default 0")
    private int priority;

    EnqueueCommand() {
        super("/queue/add", "added", "duplicates");
    }

    @Override
    ClassicRequestBuilder withOptions(ClassicRequestBuilder request) {
        RuleFlags.addParameter(request, "force", String.valueOf(force));
        RuleFlags.addParameter(request, "priority", String.valueOf(priority));
        return request;
    }
}
