package dev.urlsieve.scrapy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.LocalSite;
import dev.urlsieve.testing.ServiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** A service with keys, and for each test a site and a small filter that the write key may use. */
@Tag(ServiceProcess.E2E)
@ParameterizedClass
@MethodSource("dev.urlsieve.scrapy.Scrapy#pythons")
abstract class ScrapyStory {
    @TempDir
    static Path folder;

    static ServiceProcess service;
    static Client admin;
    static Scrapy scrapy;

    @Parameter
    String python;

    final String filter = UUID.randomUUID().toString();
    LocalSite site;

    @BeforeAll
    static void startService() throws IOException {
        service = ServiceProcess.start(
                folder,
                "--urlsieve.keys.read=read-secret",
                "--urlsieve.keys.write=write-secret",
                "--urlsieve.keys.admin=admin-secret");
        admin = service.client().with("X-API-Key", "admin-secret");
    }

    @BeforeParameterizedClassInvocation
    static void install(String python) throws IOException {
        scrapy = Scrapy.install(python, folder);
    }

    @BeforeEach
    void startSite() throws IOException {
        site = new LocalSite();
        admin.create(filter, "{\"falsePositiveRate\": 1e-9, \"expectedInsertions\": 5000}")
                .expect(201);
    }

    @AfterEach
    void stopSite() {
        site.close();
    }

    @AfterAll
    static void stopService() {
        service.close();
    }

    Scrapy.Crawl start(String path, String... settings) throws IOException {
        return start(path, Map.of("URLSIEVE_KEY", "write-secret"), settings);
    }

    Scrapy.Crawl start(String path, Map<String, String> variables, String... settings) throws IOException {
        return run(
                List.of("runspider", Scrapy.SPIDER.toString(), "-a", "start=" + site.url(path)), variables, settings);
    }

    Scrapy.Crawl run(List<String> arguments, Map<String, String> variables, String... settings) throws IOException {
        List<String> all = new ArrayList<>(
                List.of("URLSIEVE_SERVER=http://127.0.0.1:" + service.port(), "URLSIEVE_FILTER=" + filter));
        all.addAll(List.of(settings));
        return scrapy.start(arguments, variables, all);
    }

    static void assertFinishes(Scrapy.Crawl crawl) throws Exception {
        String log = crawl.log();
        assertThat(log.lines().filter(line -> !line.contains("DEBUG")).collect(joining("\n")))
                .contains("'finish_reason': 'finished'")
                .doesNotContain("ERROR", "secret");
        assertThat(crawl.process().exitValue()).isZero();
    }

    static void assertFails(Scrapy.Crawl crawl, String why) throws Exception {
        assertThat(crawl.log())
                .contains("'finish_reason': 'urlsieve_failed'", why)
                .doesNotContain("secret");
        assertThat(crawl.process().exitValue()).isOne();
    }

    JsonNode queue() {
        return admin.stats(filter).get("queue");
    }

    void serve(Function<String, HttpHandler> pages) {
        site.answer(exchange -> pages.apply(exchange.getRequestURI().toString()).handle(exchange));
    }

    List<String> fetched() {
        return site.requests().stream().map(it -> it.target().toString()).toList();
    }

    static HttpHandler links(String... paths) {
        return html(Stream.of(paths).map(it -> "<a href='" + it + "'>link</a>").collect(joining()));
    }

    static HttpHandler html(String body) {
        return LocalSite.page("<html>" + body, "Content-Type", "text/html");
    }

    static HttpHandler redirect(String location) {
        return LocalSite.status(302, "Location", location);
    }
}
