package dev.urlsieve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.SharedCluster;
import dev.urlsieve.testing.SmallLimits;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import tools.jackson.databind.JsonNode;

/**
 * One real server with small limits, and a fresh dedup filter for each test. With -Dcontract=cluster the requests go to
 * the members of the shared cluster in turn.
 */
@Tag(SharedCluster.TAG)
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "urlsieve.data-dir=target/test-data/${random.uuid}",
            SmallLimits.STALL_TIMEOUT,
            SmallLimits.BATCH_URLS,
            SmallLimits.BATCH_SIZE,
            SmallLimits.IMPORT_SIZE,
            SmallLimits.OWN_SITES
        })
abstract class ApiTest {
    /** Marks tests that look into the server's beans, and so can't run against a cluster. */
    static final String IN_PROCESS = "in-process";

    private static final boolean ON_CLUSTER = "cluster".equals(System.getProperty("contract"));

    @LocalServerPort
    int port;

    Client client;
    String filter;

    @BeforeEach
    void createFilter() {
        client = ON_CLUSTER ? SharedCluster.get().client() : new Client(port);
        port = client.port();
        filter = create("{'expectedInsertions': 100000, 'falsePositiveRate': 1e-9}");
    }

    /** For tests of counters, which each member keeps for itself. */
    void stickToOneMember() {
        client = new Client(port);
    }

    /** Takes ' for ", and returns the new filter's name. */
    String create(String settings) {
        String name = "f" + UUID.randomUUID();
        client.create(name, settings.replace('\'', '"')).expect(201);
        return name;
    }

    void useNewBlacklist() {
        filter = create("{'kind': 'blacklist', 'expectedInsertions': 1000}");
    }

    /** Takes ' for ". */
    Client.Reply sendJson(String method, String call, String json) {
        return client.sendJson(method, path(call), json.replace('\'', '"'));
    }

    Client.Reply post(String call) {
        return client.send("POST", path(call), new byte[0]);
    }

    JsonNode get(String call) {
        return client.get(path(call)).expect(200).json();
    }

    /** The source's name may have a query after it. */
    JsonNode upload(String source, String... lines) {
        return client.putSource(filter, source, String.join("\n", lines).getBytes(UTF_8))
                .expect(200)
                .json();
    }

    JsonNode source(String name) {
        return get("sources")
                .get("sources")
                .valueStream()
                .filter(source -> source.get("name").asString().equals(name))
                .findAny()
                .orElseThrow();
    }

    String path(String call) {
        return "/v1/filters/" + filter + "/" + call;
    }

    RequestSpecification given() {
        return RestAssured.given().baseUri("http://127.0.0.1").port(client.port());
    }
}
