package dev.urlsieve.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Archives;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Categories, explanations, policies, monitoring and hits. */
class PoliciesTest extends ApiTest {
    private static final List<String> URLS = List.of(
            "ads.example",
            "both.example",
            "virus.example",
            "games.example",
            "bets.example",
            "own.example",
            "chat.example");

    @BeforeEach
    void loadLists() throws IOException {
        useNewBlacklist();
        upload("adverts?category=Ads", "ads.example", "both.example");
        upload("viruses?category=malware", "virus.example", "both.example");
        byte[] archive = Archives.tar(
                "lists/games/domains",
                "games.example\nbets.example\n",
                "lists/Real Gambling/domains",
                "bets.example\n");
        client.putSource(filter, "topics?members=*", archive).expect(200);
        sendJson("POST", "add", "{'url': 'own.example'}").expect(200);
        sendJson("POST", "add", "{'url': 'chat.example', 'category': 'social'}").expect(200);
    }

    @Test
    void anExplanationNamesEveryRuleWithItsCategory() {
        sendJson("POST", "add", "{'url': 'both.example', 'action': 'allow'}").expect(200);

        JsonNode one = get("check?explain=true&url=both.example");
        JsonNode batch = sendJson(
                        "POST", "check", "{'urls': ['clean.example', 'bets.example', 'http://['], 'explain': true}")
                .expect(200)
                .json();

        assertThat(named(one.get("matches"))).containsExactly("manual/", "adverts/ads", "viruses/malware");
        assertThat(one.get("matches").get(0)).isEqualTo(one.get("rule"));
        assertThat(get("check?explain=true&url=clean.example").get("matches")).isEmpty();
        assertThat(get("check?url=both.example").has("matches")).isFalse();
        assertThat(batch.get("explanations")).hasSize(1);
        assertThat(batch.at("/explanations/0/index").asInt()).isEqualTo(1);
        assertThat(named(batch.at("/explanations/0/matches"))).containsExactly("topics/games", "topics/real-gambling");
        client.sendLines(filter, "check?explain=true", URLS).expect(400);
    }

    @Test
    void aWrappersExplanationBeginsWithTheRuleThatDecides() {
        sendJson("POST", "add", "{'url': 'www.google.com', 'action': 'allow'}").expect(200);

        JsonNode reply = sendJson(
                        "POST",
                        "check",
                        "{'url': 'https://www.google.com/url?q=http://virus.example/', 'explain': true}")
                .json();

        assertThat(named(reply.get("matches"))).containsExactly("viruses/malware", "manual/");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                                   | 0000010
            {'categories': ['MALWARE']}                          | 0110010
            {'categories': ['real-gambling', 'social']}          | 0000111
            {'categories': ['games'], 'sources': ['adverts']}    | 1101110
            {'sources': ['topics', 'manual']}                    | 0001111
            """)
    void aPolicyTakesItsCategoriesAndSourcesAndTheManualRulesWithNone(String policy, String verdicts) {
        sendJson("PUT", "policies/staff", policy).expect(201);

        assertThat(client.answers(filter + "@staff", "check", URLS)).isEqualTo(verdicts);
        assertThat(client.answers(filter, "check", URLS)).isEqualTo("1111111");
    }

    @Test
    void allowListsAndAFeedsOwnExceptionsApplyUnderEveryPolicy() throws IOException {
        upload("friends?action=allow&category=other", "virus.example");
        client.putSource(
                        filter,
                        "topics?members=*",
                        Archives.tar(
                                "games/domains", "games.example\nbets.example", "whitelist/domains", "bets.example"))
                .expect(200);
        sendJson("PUT", "policies/staff", "{'categories': ['malware', 'games']}")
                .expect(201);

        assertThat(client.answers(filter + "@staff", "check", URLS)).isEqualTo("0101010");
    }

    @Test
    void anImportedArchivesFolderTakesNoManualRuleOutOfAPolicy() throws IOException {
        client.importFile(filter, Archives.zip("lists/mine.txt", "own.example\nchat.example\nads.example"))
                .expect(200);
        sendJson("PUT", "policies/staff", "{'categories': ['social']}").expect(201);

        assertThat(client.answers(filter + "@staff", "check", URLS)).isEqualTo("1000011");
    }

    @Test
    void anUnknownPolicyIsAnErrorOnEveryWayToCheck() {
        sendJson("PUT", "policies/staff", "{}").expect(201);
        client.send("DELETE", path("policies/staff"), new byte[0]).expect(204);
        String whole = filter;
        filter += "@staff";

        assertThat(client.checkOne(filter, "clean.example").expect(404).detail())
                .contains("policy", "staff");
        client.sendLines(filter, "check", List.of()).expect(404);
        client.with("Content-Type", "text/plain")
                .send("POST", path("scan"), new byte[0])
                .expect(404);
        client.with("X-Original-URL", "http://clean.example/")
                .get(path("gate/nginx"))
                .expect(404);
        client.sendLines(filter, "add", URLS).expect(400);
        client.delete(filter).expect(400);
        client.checkOne(whole + "@", "clean.example").expect(404);
    }

    @Test
    void aPolicyThatNamesNothingKnownSaysSoAndABadOneIsRefused() {
        assertThat(sendJson("PUT", "policies/staff", "{'categories': ['malwre', 'games'], 'sources': ['gone']}")
                        .expect(201)
                        .json()
                        .get("warnings"))
                .extracting(JsonNode::asString)
                .containsExactly("No rule is in the category 'malwre'.", "There is no source named 'gone'.");
        for (String bad : List.of(
                "{'category': ['a']}", "{'categories': ['a,b']}", "{'sources': [null]}", "{'categories': 'a'}")) {
            sendJson("PUT", "policies/staff", bad).expect(400);
        }
        assertThat(get("policies").at("/policies/0/categories/0").asString()).isEqualTo("malwre");
    }

    @Test
    void policiesOutlastAnUploadWithNoCategoryABackupAndAClear() {
        sendJson("PUT", "policies/staff", "{'categories': ['malware']}").expect(201);
        upload("viruses", "ads.example");
        byte[] backup = client.get(path("backup")).expect(200).bytes();
        client.send("POST", "/v1/filters/copy-" + filter + "/restore", backup).expect(201);
        post("clear").expect(200);

        assertThat(client.answers("copy-" + filter + "@staff", "check", URLS)).isEqualTo("1000010");
        assertThat(client.answers(filter + "@staff", "check", URLS)).isEqualTo("0000000");
    }

    @Test
    void aMonitoredSourceIsCountedAndExplainedAndDecidesNothing() {
        upload("trial?mode=monitor", "||new.example^", "||ads.example^", "@@||ok.new.example^");
        upload("trusted?mode=monitor&action=allow", "virus.example");

        assertThat(client.answers(
                        filter, "check", List.of("new.example", "ok.new.example", "ads.example", "virus.example")))
                .isEqualTo("0011");
        JsonNode reply = get("check?explain=true&url=new.example");

        assertThat(reply.has("rule")).isFalse();
        assertThat(reply.at("/matches/0/mode").asString()).isEqualTo("monitor");
        assertThat(hitsOf("trial", "trusted", "adverts", "viruses")).containsExactly(3, 1, 1, 1);
        assertThat(get("hits").get("monitored")).hasSize(3);
        assertThat(get("hits").get("hits")).hasSize(2);

        upload("trial", "new.example");
        assertThat(client.answers(filter, "check", List.of("new.example"))).isEqualTo("1");
        assertThat(hitsOf("trial")).containsExactly(4);
    }

    @Test
    void hitsCountEachSourceWhoseBlockStandsAndHoldNoPassword() {
        upload("friends?action=allow", "games.example", "clean.example");
        client.answers(
                filter,
                "check",
                IntStream.range(0, 150).mapToObj(i -> "http://ads.example/" + i).toList());
        client.answers(filter, "check", List.of("games.example", "clean.example"));
        stickToOneMember();
        client.checkOne(filter, "http://ann:secret@both.example/?next=https://bob:secret@a.example/&password=secret")
                .expect(200);

        JsonNode hits = get("hits").get("hits");

        assertThat(hitsOf("adverts", "viruses", "topics", "friends", "manual")).containsExactly(151, 1, 0, 1, 0);
        assertThat(client.metric("urlsieve_source_hits_total{filter=\"" + filter + "\",source=\"viruses\"}"))
                .isEqualTo(1);
        assertThat(hits).hasSize(100);
        assertThat(hits.get(0).get("url").asString())
                .isEqualTo("http://both.example/?next=https://a.example/&password=");
        assertThat(hits.get(1).get("url").asString()).isEqualTo("http://ads.example/149");
    }

    private List<Integer> hitsOf(String... sources) {
        return Stream.of(sources).map(name -> source(name).get("hits").asInt()).toList();
    }

    private static List<String> named(JsonNode matches) {
        return matches.valueStream()
                .map(rule -> rule.get("source").asString() + "/"
                        + rule.path("category").asString(""))
                .toList();
    }
}
