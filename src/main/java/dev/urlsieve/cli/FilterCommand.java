package dev.urlsieve.cli;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import tools.jackson.databind.JsonNode;

/** A command about one filter. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
abstract class FilterCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILTER", description = "The filter's name")
    String filter;

    @ParentCommand
    private Cli cli;

    private final Supplier<Service> service = Suppliers.memoize(() -> cli.service());

    Service service() {
        return service.get();
    }

    /** With a connection of its own, for another thread. */
    Service newService() {
        return cli.service();
    }

    static boolean readsUrls(JsonNode stats) {
        return !stats.path("normalize").asString("").equals("none");
    }

    ClassicRequestBuilder request(String method, String call) {
        return service().request(method, Service.path(filter, call));
    }

    static void forEachInputBatch(JsonNode stats, IOConsumer<Lines> consumer) throws IOException, InterruptedException {
        LineInput.forEachBatch(System.in, readsUrls(stats), consumer);
    }

    static boolean isBlacklist(JsonNode stats) {
        return stats.path("kind").asString("").equals("blacklist");
    }
}
