package dev.urlsieve.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import dev.urlsieve.http.data.QueueCall;
import dev.urlsieve.http.data.ScanCall;
import dev.urlsieve.http.data.UrlCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

class ObservabilityTest extends ApiTest {
    @Autowired
    @Qualifier("requestMappingHandlerMapping")
    RequestMappingHandlerMapping mappings;

    @Test
    void aFiltersSeriesFollowItsTrafficAndGoWithIt() {
        stickToOneMember();
        client.answers(filter, "add", List.of("a.example/1", "a.example/2", "a.example/1", "word"));
        client.answers(filter, "check", List.of("a.example/1", "a.example/3", "a.example/4"));
        String label = "{filter=\"" + filter + "\"";

        // A cluster's figures are fetched in the background.
        await().until(() -> client.metric("urlsieve_insertions" + label + "}") == 2);
        assertThat(scrape())
                .contains(
                        "urlsieve_adds_total" + label + ",result=\"added\"} 2.0",
                        "urlsieve_adds_total" + label + ",result=\"duplicate\"} 1.0",
                        "urlsieve_adds_total" + label + ",result=\"invalid\"} 1.0",
                        "urlsieve_checks_total" + label + ",result=\"present\"} 1.0",
                        "urlsieve_checks_total" + label + ",result=\"absent\"} 2.0",
                        "urlsieve_insertions" + label + "} 2.0",
                        "urlsieve_expected_insertions" + label + "} 100000.0",
                        "urlsieve_theoretical_false_positive_rate" + label,
                        "urlsieve_estimated_false_positive_rate" + label,
                        "urlsieve_fill_ratio" + label,
                        "urlsieve_memory_bytes" + label)
                .containsPattern("http_server_requests_seconds_bucket\\{.*uri=\"/v1/filters/\\{name}/add\"")
                .containsPattern("http_server_requests_seconds_bucket\\{.*uri=\"/v1/filters/\\{name}\"")
                .doesNotContain("a.example");

        client.delete(filter);
        assertThat(scrape()).doesNotContain(filter);
    }

    @Test
    void aBlacklistCountsTheInvalidItemsOfACheck() {
        stickToOneMember();
        filter = create("{'kind': 'blacklist', 'expectedInsertions': 100}");
        given().contentType("text/plain")
                .body("a.example\nhttp://[")
                .post(path("check"))
                .then()
                .body("invalid", equalTo(1));

        assertThat(scrape()).contains("urlsieve_checks_total{filter=\"" + filter + "\",result=\"invalid\"} 1.0");
    }

    @Test
    void probesAnswer() {
        given().get("/actuator/health/liveness").then().statusCode(200).body("status", equalTo("UP"));
        given().get("/actuator/health/readiness").then().statusCode(200).body("status", equalTo("UP"));
    }

    @Test
    @Tag(IN_PROCESS)
    void theOpenApiDocumentListsExactlyTheCallsServed() {
        List<String> served =
                new ArrayList<>(List.of("GET /v1/filters/{name}/gate/nginx", "GET /v1/filters/{name}/gate/forwarded"));
        mappings.getHandlerMethods()
                .keySet()
                .forEach(mapping -> mapping.getPatternValues().stream()
                        .filter(path -> path.startsWith("/v1/"))
                        .forEach(path ->
                                mapping.getMethodsCondition().getMethods().forEach(it -> served.add(it + " " + path))));
        for (UrlCall call : UrlCall.values()) {
            call.methods().stream()
                    .filter(method -> !method.equals("HEAD"))
                    .forEach(method -> served.add(method + " /v1/filters/{name}/" + call.path));
        }

        Stream.of(QueueCall.values()).forEach(call -> served.add("POST /v1/filters/{name}/" + call.path));
        served.add("POST /v1/filters/{name}/" + ScanCall.PATH);
        List<String> documented = new ArrayList<>();
        client.get("/v3/api-docs")
                .json()
                .get("paths")
                .forEachEntry((path, calls) -> calls.propertyNames()
                        .forEach(method -> documented.add(method.toUpperCase(Locale.ROOT) + " " + path)));

        assertThat(documented).containsExactlyInAnyOrderElementsOf(served);
        given().get("/swagger-ui.html").then().statusCode(200).body(containsString("swagger-ui"));
    }

    @Test
    void theOpenApiDocumentNamesEveryFieldOfTheStats() {
        JsonNode schemas = client.get("/v3/api-docs").json().at("/components/schemas");
        List<String> documented =
                new ArrayList<>(schemas.at("/Stats/allOf/2/properties").propertyNames());
        documented.addAll(schemas.at("/Settings/properties").propertyNames());
        documented.addAll(schemas.at("/Sizing/properties").propertyNames());

        JsonNode stats = client.create(
                        "expanding", "{\"expectedInsertions\": 10, \"expansion\": 2, \"maxAttempts\": 3}")
                .expect(201)
                .json();
        client.delete("expanding").expect(204);

        assertThat(stats.propertyNames()).containsExactlyInAnyOrderElementsOf(documented);
    }

    private String scrape() {
        return client.get("/actuator/prometheus").expect(200).text();
    }
}
