package dev.urlsieve.cli;

import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** Exits with 1 if any item was invalid. The rest are done all the same. */
abstract class ChangeCommand extends FilterCommand {
    private abstract static class WithRules extends ChangeCommand {
        @Mixin
        private RuleFlags rules = new RuleFlags();

        WithRules(String call, String yesField, String noField) {
            super(call, yesField, noField);
        }

        @Override
        ClassicRequestBuilder withOptions(ClassicRequestBuilder request) {
            return rules.addTo(request);
        }
    }

    @Command(name = "add", description = "Add URLs, or rules to a blacklist")
    static final class Add extends WithRules {
        Add() {
            super("/add", "added", "duplicates");
        }
    }

    @Command(name = "remove", description = "Make URLs new again, or remove rules from a blacklist")
    static final class Remove extends WithRules {
        Remove() {
            super("/remove", "removed", "absent");
        }
    }

    @Parameters(index = "1..*", paramLabel = "URL", description = "With none, one a line from standard input")
    private List<String> urls = new ArrayList<>();

    private final String call;
    private final String yesField;
    private final String noField;
    private final Skipped skipped = new Skipped();
    private long yes;
    private long no;
    private long updated;

    ChangeCommand(String call, String yesField, String noField) {
        this.call = call;
        this.yesField = yesField;
        this.noField = noField;
    }

    abstract ClassicRequestBuilder withOptions(ClassicRequestBuilder request);

    private JsonNode send(Function<ClassicRequestBuilder, JsonNode> withBody) {
        return service().retrying(withOptions(request("POST", call)), withBody);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        // First, so that a wrong address or name is told at once and not retried.
        JsonNode stats = service().stats(filter);
        if (urls.isEmpty()) {
            forEachInputBatch(
                    stats,
                    lines -> count(
                            send(request -> service().json(request.setEntity(lines.asBody()))),
                            (reason, line) -> skipped.noteLine(lines, line, () -> reason)));
        } else {
            count(
                    send(request -> service().json(request, Map.of("urls", urls))),
                    (reason, item) -> skipped.note(() -> "'" + Refusal.excerpt(urls.get(item)) + "': " + reason + "."));
        }
        skipped.summarize();
        Terminal.say("%s %d, %s %d%s, skipped %d"
                .formatted(yesField, yes, noField, no, updated == 0 ? "" : ", updated " + updated, skipped.count()));
        return skipped.count() == 0 ? 0 : 1;
    }

    private void count(JsonNode reply, ObjIntConsumer<String> onInvalid) {
        yes += reply.required(yesField).asLong();
        no += reply.required(noField).asLong();
        reply.path("errors")
                .forEach(error -> onInvalid.accept(
                        error.path("reason").asString(), error.path("index").asInt()));
        updated += reply.path("updated").size();
        reply.path("overridden")
                .forEach(item -> Terminal.warn("Overridden by: " + RuleCommands.describe(item.path("rule"))));
        reply.path("stillBlocked")
                .forEach(item -> Terminal.warn("Still blocked: " + RuleCommands.describe(item.path("rule"))));
    }
}
