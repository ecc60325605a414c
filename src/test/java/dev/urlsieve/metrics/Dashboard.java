package dev.urlsieve.metrics;

import static com.google.common.collect.MoreCollectors.onlyElement;

import dev.urlsieve.testing.TestFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The Grafana dashboard's queries, with its variables filled in. */
final class Dashboard {
    private static final JsonNode JSON = TestFiles.json(Path.of("integrations", "grafana", "dashboard.json"));
    private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.+), (\\w+)\\)");

    private Dashboard() {}

    /** Those of the panels and of the variables, with every filter chosen. */
    static List<Query> queries() {
        Stream<Query> panels = JSON.findParents("expr").stream()
                .map(target -> Query.of(
                        filledIn(target.get("expr").asString(), ".+"),
                        target.path("legendFormat").asString("")));
        Stream<Query> variables = JSON.at("/templating/list")
                .valueStream()
                .filter(variable -> variable.get("type").asString().equals("query"))
                .map(variable -> LABEL_VALUES.matcher(variable.get("query").asString()))
                .map(call -> Query.of(filledIn(call.replaceAll("count by ($2) ($1)"), ".+"), ""));
        return Stream.concat(panels, variables).toList();
    }

    /** The queries of one panel, with one filter chosen. */
    static List<String> panel(String title, String filter) {
        return JSON
                .get("panels")
                .valueStream()
                .filter(panel -> panel.get("title").asString().equals(title))
                .collect(onlyElement())
                .findValuesAsString("expr")
                .stream()
                .map(query -> filledIn(query, filter))
                .toList();
    }

    private static String filledIn(String query, String filter) {
        return query.replace("$job", "urlsieve").replace("$filter", filter).replace("$__rate_interval", "1m");
    }
}
