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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
    void anAddSaysWhenItHasNoEffectOrAltersARule() {
        assertThat(change("add", "{'url': 'a.example', 'action': 'allow'}").propertyNames())
                .containsExactly("url", "added", "scope");
        assertThat(change("add", "{'url': 'a.example'}")
                        .at("/overriddenBy/action")
                        .asString())
                .isEqualTo("allow");
        assertThat(change("add", "{'url': 'a.example/bad'}").has("overriddenBy"))
                .isFalse();
        assertThat(change("add", "{'url': 'a.example/bad'}").has("updated")).isFalse();

        JsonNode batch = change("add", "{'urls': ['b.example', 'a.example/bad', 'a.example'], 'ttl': '1h'}");
        assertThat(batch.get("updated")).hasToString("[1,2]");
        assertThat(batch.get("overridden").findValuesAsString("index")).containsExactly("2");
        assertThat(change("add", "{'url': 'a.example', 'action': 'allow', 'important': true}")
                        .get("updated")
                        .asBoolean())
                .isTrue();
        given().body("a.example\nb.example\nc.example".getBytes(UTF_8))
                .post(path("import"))
                .then()
                .body("added", equalTo(1), "updated", equalTo(2), "overridden", equalTo(1));
    }

    @Test
    void anAllowListThatNamesAHostingServiceDoesNotClearItsTenants() {
        List<String> urls = List.of("https://phish.github.io/", "https://github.io/", "https://gist.github.com/");
        putSource("feed", String.join("\n", urls));
        putSource("popular?action=allow", "github.io\ngithub.com");
        assertThat(client.answers(filter, "check", urls)).isEqualTo("100");

        change("add", "{'url': 'github.io', 'action': 'allow'}");
        assertThat(client.answers(filter, "check", urls)).isEqualTo("000");
    }

    @Test
    void aPatternRanksByWhatItNames() {
        change("add", "{'urls': ['a.example', 'b.example/docs/'], 'action': 'allow'}");
        assertThat(change("add", "{'url': '^ads\\\\.a\\\\.example$', 'scope': 'regex'}")
                        .at("/overriddenBy/pattern")
                        .asString())
                .isEqualTo("a.example");
        assertThat(change("add", "{'url': '||b.example/docs/evil/*.exe'}").has("overriddenBy"))
                .isFalse();
        assertThat(client.answers(filter, "check", List.of("b.example/docs/evil/x.exe", "b.example/docs/x.exe")))
                .isEqualTo("10");
    }

    @Test
    void aRemoveTakesTheOneRuleWithThatPatternOrNamesThem() {
        change("add", "{'urls': ['a.example', 'b.example'], 'scope': 'host', 'action': 'allow'}");
        change("add", "{'urls': ['b.example', 'https://c.example/', '192.0.2.0/24', '||d.example/x^']}");
        change("add", "{'url': '^ad[0-9]', 'scope': 'regex'}");
        change("add", "{'url': 'zip', 'force': true}");

        assertThat(change("remove", "{'url': 'a.example'}").get("scope").asString())
                .isEqualTo("host");
        assertThat(client.sendJson("POST", path("remove"), "{\"url\": \"b.example\"}")
                        .expect(400)
                        .detail())
                .contains("action=allow scope=host", "action=block scope=domain");
        assertThat(client.answers(
                        filter,
                        "remove",
                        List.of("c.example", "192.0.2.0-192.0.2.255", "||d.example/x^", "^ad[0-9]", "zip")))
                .isEqualTo("11111");
        change("remove", "{'url': 'b.example', 'action': 'allow'}");
        assertThat(client.stats(filter).get("insertions").asInt()).isOne();
    }

    @Test
    void aCheckNamesTheUrlInsideAWrapper() {
        putSource("feed", "bad.example");
        JsonNode reply = client.checkOne(
                        filter, "https://www.google.com/url?q=https://bad.example/x&url=https://good.example/")
                .json();
        assertThat(reply.get("unwrapped").asString()).isEqualTo("http://bad.example/x");
        assertThat(reply.at("/rule/pattern").asString()).isEqualTo("bad.example");
    }

    @Test
    void aSourceShowsItsActionAndWhatItSkipped() {
        putSource("mine", "@@||a.example^\nword\nother\n");
        given().get(path("sources"))
                .then()
                .body(
                        "sources[1].action",
                        equalTo("allow"),
                        "sources[1].skipped",
                        equalTo(2),
                        "sources[1].errors.count",
                        contains(2));
        String series = "urlsieve_source_skipped_lines{filter=\"" + filter + "\",source=\"mine\"}";
        assertThat(client.get("/actuator/prometheus").text()).contains(series + " 2.0");
        given().post(path("sources/mine/refresh")).then().statusCode(404);
        given().delete(path("sources/mine")).then().statusCode(204);
        assertThat(client.get("/actuator/prometheus").text()).doesNotContain(series);
    }

    @Test
    void patternsWithNoLiteralAreLimited() {
        List<String> regexes = IntStream.rangeClosed(0, 100)
                .mapToObj(n -> "^[ab]{" + n + "}[cd]")
                .toList();
        byte[] file = String.join("\n", regexes).getBytes(UTF_8);
        assertThat(client.putSource(filter, "feed?scope=regex", file)
                        .expect(400)
                        .detail())
                .contains("at most 100");
        client.sendLines(filter, "add?scope=regex", regexes.subList(0, 100)).expect(200);
        client.sendLines(filter, "add?scope=regex", regexes.subList(100, 101)).expect(400);
        client.send("POST", path("import?scope=regex"), ("banner\n" + regexes.get(100)).getBytes(UTF_8))
                .expect(400);
        assertThat(client.stats(filter).get("insertions").asInt()).isEqualTo(100);
    }

    @Test
    void aRuleIsFoundAmongThousandsOfParameters() {
        String many = IntStream.range(0, 100).mapToObj(n -> "m" + n + "=1").collect(Collectors.joining("&"));
        putSource(
                "feed",
                IntStream.range(0, 2_000)
                                .mapToObj(n -> "http://a.example/get?export=download&id=" + n + "\n")
                                .collect(Collectors.joining())
                        + "http://a.example/get?" + many);
        String url = "http://a.example/get?"
                + IntStream.range(0, 4_000).mapToObj(n -> "p" + n).collect(Collectors.joining("&"));

        assertThat(client.answers(
                        filter,
                        "check",
                        List.of(
                                url + "&id=77&export=download",
                                url + "&id=2000&export=download",
                                "http://a.example/get?" + many)))
                .isEqualTo("101");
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

    private JsonNode change(String call, String json) {
        return client.sendJson("POST", path(call), json.replace('\'', '"'))
                .expect(200)
                .json();
    }

    private void putSource(String source, String feed) {
        client.putSource(filter, source, feed.getBytes(UTF_8)).expect(200);
    }
}
