package dev.urlsieve.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A query of the dashboard or of a rule.
 *
 * @param shownLabels those that its legend or its alert's text takes from the result
 */
record Query(String promql, List<String> shownLabels) {
    private static final Pattern LABEL_LIST = Pattern.compile("\\b(?:by|without|on|ignoring) ?\\(([^)]*)\\)");
    private static final Pattern MATCHER = Pattern.compile("(\\w+)(?:=~?|![=~])\"");
    private static final Pattern SHOWN_LABEL = Pattern.compile("\\{\\{ ?(?:\\$labels\\.)?(\\w+)");

    /** A name that is no keyword and no function, with its matchers. */
    private static final Pattern SELECTOR =
            Pattern.compile("\\b(?!(?:bool|and|or|unless)\\b)([a-z_]\\w*+(?:\\{[^}]*})?+)(?! *\\()");

    static Query of(String promql, String template) {
        return new Query(promql, find(SHOWN_LABEL, template).toList());
    }

    static Query ofRule(JsonNode rule) {
        return of(rule.get("query").asString(), rule.get("annotations").toString());
    }

    /** Prometheus itself takes an unknown metric or label for an empty one. */
    void assertFitsTheScrapeOf(PrometheusProcess prometheus) {
        List<String> selectors =
                find(SELECTOR, LABEL_LIST.matcher(promql).replaceAll("")).toList();
        assertThat(selectors).as("the selectors of %s", promql).isNotEmpty();
        for (String selector : selectors) {
            List<JsonNode> series = prometheus.query(selector);
            assertThat(series).as("the series of %s", selector).isNotEmpty();
            Set<String> named = new HashSet<>(shownLabels);
            find(MATCHER, selector).forEach(named::add);
            find(LABEL_LIST, promql).forEach(list -> named.addAll(List.of(list.split(", *"))));
            assertThat(labelsOf(series.get(0))).as("%s in %s", selector, promql).containsAll(named);
        }
        for (JsonNode result : prometheus.query(promql)) {
            assertThat(labelsOf(result)).as("the result of %s", promql).containsAll(shownLabels);
        }
    }

    private static List<String> labelsOf(JsonNode series) {
        return List.copyOf(series.get("metric").propertyNames());
    }

    private static Stream<String> find(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }
}
