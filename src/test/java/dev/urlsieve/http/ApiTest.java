package dev.urlsieve.http;

import dev.urlsieve.testing.Client;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;

/** One real server with small limits, and a fresh dedup filter for each test. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "urlsieve.data-dir=target/test-data/${random.uuid}",
            "urlsieve.limits.stall-timeout=2s",
            "urlsieve.limits.batch-urls=5000",
            "urlsieve.limits.batch-size=1MB",
            "urlsieve.limits.dedup-import-size=4MB"
        })
abstract class ApiTest {
    @LocalServerPort
    int port;

    Client client;
    String filter;

    @BeforeEach
    void createFilter() {
        client = new Client(port);
        filter = create("{'expectedInsertions': 100000, 'falsePositiveRate': 1e-9}");
    }

    /** Takes ' for ", and returns the new filter's name. */
    String create(String settings) {
        String name = "f" + UUID.randomUUID();
        client.create(name, settings.replace('\'', '"')).expect(201);
        return name;
    }

    String path(String call) {
        return "/v1/filters/" + filter + "/" + call;
    }

    RequestSpecification given() {
        return RestAssured.given().baseUri("http://127.0.0.1").port(port);
    }
}
