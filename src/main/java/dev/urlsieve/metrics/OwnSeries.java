package dev.urlsieve.metrics;

import com.google.common.base.Splitter;
import dev.urlsieve.engine.Caller;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** The metrics for a key that is held to some filters: their series, and no others. */
@Component
public record OwnSeries(PrometheusMeterRegistry meters) {
    public static final String CONTENT_TYPE = "text/plain;version=0.0.4;charset=utf-8";

    private static final Pattern FILTER = Pattern.compile("[{,]filter=\"([^\"]*)\"");

    public String scrape(Caller caller) {
        StringBuilder own = new StringBuilder();
        // Each family's comments come before its series, and are kept only if one of those is.
        StringBuilder comments = new StringBuilder();
        for (String line : Splitter.on('\n').split(meters.scrape())) {
            Matcher filter = FILTER.matcher(line);
            if (line.startsWith("#")) {
                comments.setLength(line.startsWith("# HELP") ? 0 : comments.length());
                comments.append(line).append('\n');
            } else if (filter.find() && caller.reaches(filter.group(1))) {
                own.append(comments).append(line).append('\n');
                comments.setLength(0);
            }
        }
        return own.toString();
    }
}
