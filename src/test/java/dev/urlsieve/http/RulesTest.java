package dev.urlsieve.http;

import static dev.urlsieve.testing.Batches.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.notNullValue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RulesTest extends ApiTest {
    @BeforeEach
    void createBlacklist() {
        filter = create("{'kind': 'blacklist', 'expectedInsertions': 1000}");
    }

    @Test
    void aCheckNamesTheRuleThatDecided() {
        given().contentType("application/json")
                .body("{\"reason\": \"<b>phishing</b>\", \"url\": \"Bad.example\", \"ttl\": \"1d\"}")
                .post(path("add"))
                .then()
                .body("", equalTo(Map.of("url", "bad.example", "added", true, "scope", "domain")));
        given().formParams("url", "bad.example/help", "action", "allow")
                .post(path("add"))
                .then()
                .body("scope", equalTo("prefix"));

        given().queryParam("url", "https://www.bad.example/x")
                .get(path("check"))
                .then()
                .body("present", equalTo(true), "rule.pattern", equalTo("bad.example"), "rule.scope", equalTo("domain"))
                .body(
                        "rule.source",
                        equalTo("manual"),
                        "rule.reason",
                        equalTo("<b>phishing</b>"),
                        "rule.expiresAt",
                        notNullValue());
        given().queryParam("url", "bad.example/help/me")
                .get(path("check"))
                .then()
                .body("present", equalTo(false), "rule.action", equalTo("allow"));
    }

    @Test
    void aRuleStaysUntilEverySourceHasDroppedIt() {
        client.answers(filter, "add", List.of("a.example", "b.example"));
        putSource("ads", "a.example\nword\n");

        given().formParam("url", "a.example")
                .post(path("remove"))
                .then()
                .body("removed", equalTo(true), "stillBlockedBy.source", equalTo("ads"));
        given().contentType("text/plain")
                .body("word\nb.example\nhttp://a.example/x")
                .post(path("remove"))
                .then()
                .body("results", contains(null, true, false), "stillBlocked.index", contains(2));
        given().get(path("sources"))
                .then()
                .body(
                        "sources.name",
                        contains("manual", "ads"),
                        "sources.rules",
                        contains(0, 1),
                        "sources[1].lastRefresh",
                        notNullValue());

        given().delete(path("sources/ads")).then().statusCode(204);
        given().delete(path("sources/ads")).then().statusCode(404);
        assertThat(client.answers(filter, "check", List.of("a.example", "b.example")))
                .isEqualTo("00");
    }

    @Test
    void anImportAddsManualRules() {
        client.answers(filter, "add", List.of("a.example"));

        given().body("a.example\nb.example\nb.example\ncom\n".getBytes(UTF_8))
                .post(path("import?reason=list"))
                .then()
                .body("added", equalTo(1), "duplicates", equalTo(2), "skipped", equalTo(1));

        given().queryParam("url", "b.example")
                .get(path("check"))
                .then()
                .body("rule.source", equalTo("manual"), "rule.reason", equalTo("list"));
    }

    @Test
    void pagesCoverEveryMatchingRuleOnce() {
        client.answers(filter, "add", numbered("wanted", 0, 7));
        putSource("feed", String.join("\n", numbered("wanted", 7, 20)) + "\nother.example");

        List<String> patterns = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            JsonNode page = client.get(path("rules?q=WANTED&limit=7&cursor=" + cursor))
                    .expect(200)
                    .json();
            page.get("rules")
                    .forEach(rule -> patterns.add(rule.get("pattern").asString().replace("http:", "https:")));
            cursor = page.get("nextCursor").stringValue(null);
        }

        assertThat(patterns).containsExactlyInAnyOrderElementsOf(numbered("wanted", 0, 20));
        assertThat(client.get(path("rules?source=manual")).json().get("rules")).hasSize(7);
        client.get(path("rules?cursor=nonsense")).expect(400);
    }

    @Test
    void whatCannotBeMeantIsRefused() {
        given().formParam("url", "co.uk")
                .post(path("add"))
                .then()
                .statusCode(400)
                .body("detail", containsString("force=true"));
        given().formParams("url", "co.uk", "force", "true")
                .post(path("add"))
                .then()
                .statusCode(200);
        given().formParams("url", "a.example", "scope", "site")
                .post(path("add"))
                .then()
                .statusCode(400)
                .body("detail", containsString("subdomains"));
        given().formParams("url", "a.example", "scope", "host")
                .post(path("add?scope=url"))
                .then()
                .statusCode(400);
        given().formParams("url", "a.example", "scope", "host")
                .post("/v1/filters/seen/add")
                .then()
                .statusCode(400);
        client.putSource(filter, "manual", "a.example".getBytes(UTF_8)).expect(400);
        client.putSource("seen", "feed", "a.example".getBytes(UTF_8)).expect(400);
        client.putSource(filter, "none", "||a.example^\n||a.example^$badfilter".getBytes(UTF_8))
                .expect(400);
        client.putSource(filter, "empty", "# nothing\n".getBytes(UTF_8)).expect(400);

        assertThat(client.stats(filter).get("insertions").asInt()).isEqualTo(1);
    }

    private void putSource(String source, String feed) {
        client.putSource(filter, source, feed.getBytes(UTF_8)).expect(200);
    }
}
