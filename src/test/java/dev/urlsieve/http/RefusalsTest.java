package dev.urlsieve.http;

import static dev.urlsieve.testing.Batches.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.RawRequest;
import dev.urlsieve.testing.TestFiles;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest extends ApiTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            application/json | {'url': 'a.example', 'scpoe': 1}      | 400 | 'scpoe'
            application/json | {'url': 'a.example', 'urls': []}      | 400 | both
            application/json | {'url': ['a.example']}                | 400 | 'url'
            application/json | {'urls': 'a.example'}                 | 400 | 'urls'
            application/json | ['a.example']                         | 400 | object
            application/json | {}                                    | 400 | url or urls
            application/json | {'url': 'a.example'} {'url': 'b.c'}   | 400 | one object
            application/json | {'urls': ['a.example', 'b.exam        | 400 | not valid JSON
            application/json | {'urls': ['a.example', 'b\\           | 400 | not valid JSON
            application/json | {'urls': [[[[[[[[[[[[[[[[[[[[[[[[[[[[ | 400 | nested
            application/json | {'url': 'word'}                       | 400 | no scheme
            application/x-www-form-urlencoded | http://a.example/         | 400 | Content-Type: text/plain
            application/x-www-form-urlencoded | {'url': 'a.example'}      | 400 | Content-Type: application/json
            application/x-www-form-urlencoded | url=a.example/?x=1&y=2    | 400 | 'y'
            application/x-www-form-urlencoded | url=a.example/100%        | 400 | --data-urlencode
            application/xml                   | <url/>                    | 415 | text/plain
            text/plain; charset=nonsense      | a.example                 | 415 | charset
            """)
    void aBadBodyIsRefusedWhole(String type, String body, int status, String detail) {
        Client.Reply reply = client.with("Content-Type", type)
                .send("POST", path("add"), body.replace('\'', '"').getBytes(UTF_8));

        assertProblem(reply, status, detail);
        assertThat(client.stats(filter).get("insertions").asLong()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            GET   | /v1/filters/seen/check?url=http://a.example/?x=1&y=2 | 400 | 'y'
            GET   | /v1/filters/seen/check?url=a.example&url=b.example   | 400 | twice
            GET   | /v1/filters/seen/check                               | 400 | 'url'
            GET   | /v1/filters/seen/check?url=a.example/%FF             | 400 | UTF-8
            GET   | /v1/filters/seen/stats?verbose                       | 400 | 'verbose'
            GET   | /v1/filters/seen/sample?count=-1                     | 400 | count
            GET   | /v1/filters/seen/sample?count=few                    | 400 | count
            GET   | /v1/sizing?falsePositiveRate=1                       | 400 | falsePositiveRate
            GET   | /v1/filters/Seen/check?url=a.example                 | 404 | 'Seen'
            POST  | /v1/filters/nothing/import                           | 404 | 'nothing'
            GET   | /v1/nothing                                          | 404 | no such path
            GET   | /actuator/env                                        | 404 | no such path
            GET   | /actuator/health/disk                                | 404 | readiness
            GET   | /v1/filters/seen/add                                 | 405 | POST
            PATCH | /v1/filters/seen                                     | 405 | PUT
            PUT   | /v1/filters/-name                                    | 400 | must match
            PUT   | /v1/filters/a;b                                      | 400 | ;
            """)
    void aBadRequestLineIsAProblem(String method, String target, int status, String detail) {
        assertProblem(client.send(method, target, new byte[0]), status, detail);
    }

    @Test
    void aBatchPastEitherLimitPointsToImport() {
        Client text = client.with("Content-Type", "text/plain");
        byte[] justTooLong = new byte[(1 << 20) + 1];

        assertProblem(client.sendLines(filter, "add", numbered("many", 0, 5001)), 413, "import");
        assertProblem(text.send("POST", path("add"), justTooLong), 413, "import");
        assertProblem(text.send("POST", path("add"), TestFiles.gzip(justTooLong)), 413, "import");
        assertThat(client.stats(filter).get("insertions").asLong()).isZero();
        text.send("POST", path("add"), new byte[1 << 20]).expect(200);
        client.sendLines(filter, "add", numbered("many", 0, 5000)).expect(200);
    }

    @Test
    void whatTheServerRefusesIsAProblemToo() throws IOException {
        assertThat(RawRequest.exchange(port, "GET /v1/filters/seen/check?url=<b>", "Host: localhost"))
                .startsWith("HTTP/1.1 400")
                .contains("application/problem+json", "Percent-encode");
    }

    private static void assertProblem(Client.Reply reply, int status, String detail) {
        assertThat(reply.expect(status).headers().firstValue("Content-Type").orElseThrow())
                .startsWith("application/problem+json");
        assertThat(reply.json().get("status").asInt()).isEqualTo(status);
        assertThat(reply.detail()).contains(detail);
    }
}
