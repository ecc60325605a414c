package dev.urlsieve.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.urlsieve.testing.Client;
import dev.urlsieve.testing.Member;
import java.util.List;

/** Calls on long lists of URLs, with failures short enough to read. */
final class BulkCalls {
    private static final int BATCH = 5_000;

    private BulkCalls() {}

    static String answers(Client client, String filter, String call, List<String> urls) {
        return Lists.partition(urls, BATCH).stream()
                .map(batch -> client.answers(filter, call, batch))
                .collect(joining());
    }

    static long yeses(String answers) {
        return answers.chars().filter(answer -> answer == '1').count();
    }

    static void assertAllYes(Client client, String filter, String call, List<String> urls) {
        assertYeses(client, filter, call, urls, urls.size());
    }

    static void assertAllNo(Client client, String filter, String call, List<String> urls) {
        assertYeses(client, filter, call, urls, 0);
    }

    static void putSource(Client client, String filter, String source, List<String> rules) {
        client.putSource(filter, source, String.join("\n", rules).getBytes(UTF_8))
                .expect(200);
    }

    static void dropSource(Client client, String filter, String source) {
        client.send("DELETE", "/v1/filters/" + filter + "/sources/" + source, new byte[0])
                .expect(204);
    }

    /** {@code id} may end in a query. */
    static Client.Reply removeMember(Member asked, String id) {
        return asked.client().send("DELETE", "/v1/cluster/members/" + id, new byte[0]);
    }

    private static void assertYeses(Client client, String filter, String call, List<String> urls, long expected) {
        String answers = answers(client, filter, call, urls);
        assertThat(answers.replace("-", "").length()).as("valid answers").isEqualTo(urls.size());
        assertThat(yeses(answers))
                .as("yeses to %s on %s, for %d URLs from %s", call, filter, urls.size(), urls.get(0))
                .isEqualTo(expected);
    }
}
