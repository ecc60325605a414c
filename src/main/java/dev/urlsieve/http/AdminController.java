package dev.urlsieve.http;

import dev.urlsieve.dedup.SizeEstimate;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.registry.FilterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The admin map and the sizing call. */
@RestController
class AdminController {
    private static final int MAX_SETTINGS_BYTES = 64 * 1024;

    record FilterList(List<StatsReply> filters, List<String> unavailable) {}

    private final FilterRegistry registry;
    private final Bodies bodies;

    AdminController(FilterRegistry registry, Bodies bodies) {
        this.bodies = bodies;
        this.registry = registry;
    }

    @PutMapping("/v1/filters/{name}")
    ResponseEntity<StatsReply> create(@PathVariable String name, HttpServletRequest request) {
        FormFields.ofQuery(request);
        FilterRequest fields = Json.read(
                bodies.read(request, false, 0, MAX_SETTINGS_BYTES, AdminController::tooLarge), FilterRequest.class);
        FilterRegistry.Creation creation = registry.create(name, FilterSettings.of(fields));
        return ResponseEntity.status(creation.isNew() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(StatsReply.of(creation.filter()));
    }

    @GetMapping("/v1/filters")
    FilterList list(HttpServletRequest request) {
        FormFields.ofQuery(request);
        return new FilterList(registry.list().stream().map(StatsReply::of).toList(), registry.unavailable());
    }

    @GetMapping("/v1/filters/{name}/stats")
    StatsReply stats(@PathVariable String name, HttpServletRequest request) {
        FormFields.ofQuery(request);
        return StatsReply.of(registry.get(name));
    }

    @DeleteMapping("/v1/filters/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String name, HttpServletRequest request) {
        FormFields.ofQuery(request);
        registry.delete(name);
    }

    @GetMapping("/v1/sizing")
    SizeEstimate sizing(HttpServletRequest request) {
        FormFields query = FormFields.ofQuery(request, "expectedInsertions", "falsePositiveRate", "ttl", "kind");
        FilterSettings settings = FilterSettings.of(FilterRequest.sized(
                query.text("kind"),
                query.wholeNumber("expectedInsertions"),
                query.number("falsePositiveRate"),
                query.text("ttl")));
        return SizeEstimate.of(settings);
    }

    private static Refusal tooLarge() {
        return new Refusal(
                Refusal.Kind.TOO_LARGE,
                "This call takes a filter's settings, up to " + MAX_SETTINGS_BYTES + " bytes. URLs go to import.");
    }
}
