package dev.urlsieve.http.admin;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Strings;
import dev.urlsieve.blacklist.match.HitLog;
import dev.urlsieve.blacklist.source.Policy;
import dev.urlsieve.blacklist.source.RuleListing;
import dev.urlsieve.blacklist.source.RulePage;
import dev.urlsieve.engine.Curator;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.feed.ExportFile;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.http.body.Bodies;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.FormFields;
import dev.urlsieve.http.body.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** A blacklist's rules, the policies that choose among them, and what they have blocked. */
@RestController
@RequestMapping("/v1/filters/{name}")
record RulesController(Engine engine) {
    private enum Order {
        PATTERN,
        NEWEST;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record PolicyRequest(
            @Nullable List<@Nullable String> categories,
            @Nullable List<@Nullable String> sources) {
        Policy checked() {
            return Policy.of(names(categories), names(sources));
        }

        private static List<String> names(@Nullable List<@Nullable String> given) {
            return given == null
                    ? List.of()
                    : given.stream().map(Strings::nullToEmpty).toList();
        }
    }

    record PolicyReply(
            String name,
            Set<String> categories,
            Set<String> sources,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings) {
        static PolicyReply of(String name, Policy policy, Curator curator) {
            return new PolicyReply(name, policy.categories(), policy.sources(), curator.warningsFor(policy));
        }
    }

    record HitsReply(List<HitLog.Block> hits, List<HitLog.Block> monitored) {}

    @GetMapping("/rules")
    RulePage rules(@PathVariable String name, @RequestAttribute Exchange exchange) {
        FormFields query = exchange.query("q", "source", "order", "cursor", "limit");
        return engine.curate(exchange.caller, name)
                .rules(new RulePage.Query(
                        Strings.nullToEmpty(query.text("q")),
                        query.text("source"),
                        Fields.choice("order", query.text("order"), Order.PATTERN) == Order.NEWEST,
                        query.text("cursor"),
                        ContentsController.pageLimit(query)));
    }

    @GetMapping("/rules/export")
    void export(@PathVariable String name, @RequestAttribute Exchange exchange, HttpServletResponse response)
            throws IOException {
        String source = exchange.query("source").text("source");
        RuleListing rules = engine.curate(exchange.caller, name).listing(source);
        Bodies.reserveForStreaming(exchange);
        response.setContentType("text/csv;charset=utf-8");
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                "attachment; filename=\"" + name + (source == null ? "" : "-" + source) + ".csv\"");
        try {
            ExportFile.write(rules, response.getOutputStream());
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @GetMapping("/hits")
    HitsReply hits(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        HitLog.Report report = engine.curate(exchange.caller, name).hits();
        return new HitsReply(report.blocks(), report.monitored());
    }

    @GetMapping("/policies")
    Map<String, List<PolicyReply>> policies(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        Curator curator = engine.curate(exchange.caller, name);
        return Map.of(
                "policies",
                curator.policies().all().entrySet().stream()
                        .map(policy -> PolicyReply.of(policy.getKey(), policy.getValue(), curator))
                        .toList());
    }

    @GetMapping("/policies/{policy}")
    PolicyReply policy(@PathVariable String name, @PathVariable String policy, @RequestAttribute Exchange exchange) {
        exchange.query();
        Curator curator = engine.curate(exchange.caller, name);
        return PolicyReply.of(policy, curator.policies().get(policy), curator);
    }

    @PutMapping("/policies/{policy}")
    ResponseEntity<PolicyReply> putPolicy(
            @PathVariable String name, @PathVariable String policy, @RequestAttribute Exchange exchange) {
        exchange.query();
        Curator curator = engine.curate(exchange.caller, name);
        Policy wanted =
                Json.read(Bodies.readSettings(exchange), PolicyRequest.class).checked();
        return ResponseEntity.status(curator.putPolicy(policy, wanted) ? HttpStatus.CREATED : HttpStatus.OK)
                .body(PolicyReply.of(policy, wanted, curator));
    }

    @DeleteMapping("/policies/{policy}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deletePolicy(@PathVariable String name, @PathVariable String policy, @RequestAttribute Exchange exchange) {
        exchange.query();
        engine.curate(exchange.caller, name).deletePolicy(policy);
    }
}
