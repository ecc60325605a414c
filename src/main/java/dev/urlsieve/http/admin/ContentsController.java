package dev.urlsieve.http.admin;

import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.engine.ImportResult;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.feed.ListFile;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.http.body.Bodies;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.FormFields;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** What either kind of filter holds: imports and samples. */
@RestController
@RequestMapping("/v1/filters/{name}")
record ContentsController(Engine engine, Bodies bodies) {
    private static final long DEFAULT_SAMPLE_COUNT = 10;
    private static final long DEFAULT_PAGE = 100;
    private static final long LARGEST_PAGE = 1_000;

    @PostMapping("/import")
    ImportResult importList(@PathVariable String name, @RequestAttribute Exchange exchange) {
        Filter filter = engine.get(exchange.caller, Operation.CURATE, name);
        FormFields query =
                exchange.query(Stream.concat(filter.optionNames(Operation.ADD).stream(), ListFile.FIELDS.stream())
                        .toList());
        return filter.importList(
                bodies.openList(exchange, query, filter.settings().kind()), query.texts(), exchange.caller);
    }

    @GetMapping("/sample")
    Map<String, List<String>> sample(@PathVariable String name, @RequestAttribute Exchange exchange) {
        long count = requireNonNullElse(exchange.query("count").wholeNumber("count"), DEFAULT_SAMPLE_COUNT);
        return Map.of(
                "urls", engine.get(exchange.caller, Operation.CURATE, name).sample(count));
    }

    static int pageLimit(FormFields query) {
        return Fields.between("limit", requireNonNullElse(query.wholeNumber("limit"), DEFAULT_PAGE), 1L, LARGEST_PAGE)
                .intValue();
    }
}
