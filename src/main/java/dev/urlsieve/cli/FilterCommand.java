package dev.urlsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.urlsieve.feed.TextStreams;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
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

    ClassicRequestBuilder request(String method, String call) {
        return service().request(method, Service.path(filter, call));
    }

    /** Read as the service reads an upload, unless the filter takes keys byte for byte. */
    static InputStream standardInput(JsonNode stats) throws IOException {
        return stats.path("normalize").asString("").equals("none") ? System.in : TextStreams.open(System.in, UTF_8);
    }

    static boolean isBlacklist(JsonNode stats) {
        return stats.path("kind").asString("").equals("blacklist");
    }
}
