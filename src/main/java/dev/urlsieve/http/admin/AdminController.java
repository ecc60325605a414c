package dev.urlsieve.http.admin;

import com.google.common.collect.Lists;
import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.cluster.membership.ClusterStatus;
import dev.urlsieve.dedup.SizeEstimate;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.filter.FilterRequest;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.http.body.Bodies;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.FormFields;
import dev.urlsieve.http.body.Json;
import dev.urlsieve.storage.Unavailable;
import dev.urlsieve.storage.file.Backups;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The admin map, backups, sizing and the cluster's members. */
@RestController
@RequestMapping("/v1")
record AdminController(Engine engine) {

    record FilterList(List<StatsReply> filters, List<String> unavailable) {}

    @PutMapping("/filters/{name}")
    ResponseEntity<StatsReply> create(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        FilterRequest fields = Json.read(Bodies.readSettings(exchange), FilterRequest.class);
        Engine.Creation creation = engine.create(exchange.caller, name, FilterSettings.of(fields));
        return ResponseEntity.status(creation.isNew() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(StatsReply.of(creation.filter()));
    }

    @PostMapping("/filters/{name}/clear")
    StatsReply clear(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        ByteBuilder changes = Bodies.readSettings(exchange);
        return StatsReply.of(engine.clear(
                exchange.caller,
                name,
                old -> FilterSettings.of(Json.readOver(old.asRequest(), changes, FilterRequest.class))));
    }

    @GetMapping("/filters")
    FilterList list(@RequestAttribute Exchange exchange) {
        exchange.query();
        return new FilterList(
                engine.list(exchange.caller).stream().map(StatsReply::of).toList(),
                Lists.transform(engine.unavailable(exchange.caller), Unavailable::message));
    }

    @GetMapping("/filters/{name}/stats")
    StatsReply stats(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        return StatsReply.of(engine.get(exchange.caller, Operation.DESCRIBE, name));
    }

    @DeleteMapping("/filters/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        engine.delete(exchange.caller, name);
    }

    @GetMapping("/filters/{name}/backup")
    void backup(@PathVariable String name, @RequestAttribute Exchange exchange, HttpServletResponse response)
            throws IOException {
        exchange.query();
        Bodies.reserveForStreaming(exchange);
        Backups.Backup backup = engine.backup(exchange.caller, name);
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + ".urlsieve\"");
        backup.writeTo(response.getOutputStream());
    }

    @PostMapping("/filters/{name}/restore")
    @ResponseStatus(HttpStatus.CREATED)
    StatsReply restore(@PathVariable String name, @RequestAttribute Exchange exchange) {
        exchange.query();
        return StatsReply.of(engine.restore(exchange.caller, name, () -> Bodies.openBinaryFile(exchange)));
    }

    @GetMapping("/sizing")
    SizeEstimate sizing(@RequestAttribute Exchange exchange) {
        FormFields query = exchange.query("expectedInsertions", "falsePositiveRate", "ttl", "kind");
        return SizeEstimate.of(FilterSettings.of(FilterRequest.sized(
                query.text("kind"),
                query.wholeNumber("expectedInsertions"),
                query.number("falsePositiveRate"),
                query.text("ttl"))));
    }

    @GetMapping("/cluster")
    ClusterStatus status(@RequestAttribute Exchange exchange) {
        exchange.query();
        return engine.cluster(exchange.caller).status();
    }

    @DeleteMapping("/cluster/members/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void removeMember(@PathVariable String id, @RequestAttribute Exchange exchange) {
        engine.cluster(exchange.caller)
                .removeMember(id, exchange.query("acceptDataLoss").isTrue("acceptDataLoss"));
    }
}
