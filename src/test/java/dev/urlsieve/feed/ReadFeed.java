package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.blacklist.rule.Action;
import dev.urlsieve.blacklist.rule.RuleOptions;
import dev.urlsieve.blacklist.rule.RuleSink;
import dev.urlsieve.blacklist.rule.Target;
import dev.urlsieve.blacklist.rule.Tier;
import dev.urlsieve.feed.container.Allowance;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A feed's outcome, with rules written as in "cancel allow important domain example.com". */
record ReadFeed(List<String> rules, long skipped, List<ImportReport.LineError> errors, List<String> warnings) {
    static final int MAX_BYTES = 8 << 20;

    /** Takes options as name=value. */
    static ReadFeed of(String text, String... options) {
        return of(text.getBytes(UTF_8), options);
    }

    static ReadFeed of(byte[] bytes, String... options) {
        Map<String, String> fields = new HashMap<>();
        Stream.of(options)
                .forEach(it -> fields.put(StringUtils.substringBefore(it, '='), StringUtils.substringAfter(it, '=')));
        Allowance allowance = new Allowance(MAX_BYTES, "import-size", Path.of("target"), memory -> {});
        FeedReader reader = new FeedReader(
                new ListFile(
                        new ByteArrayInputStream(bytes),
                        UTF_8,
                        fields.get("column"),
                        fields.get("members"),
                        allowance,
                        8192),
                RuleOptions.of(fields));
        List<String> rules = new ArrayList<>();
        reader.readInto(new RuleSink() {
            @Override
            public void add(Target target, Tier tier) {
                rules.add(describe(target, tier));
            }

            @Override
            public void cancel(Target target, Tier tier) {
                rules.add("cancel " + describe(target, tier));
            }
        });
        return new ReadFeed(rules, reader.report().skipped(), reader.report().errors(), reader.warnings());
    }

    List<Integer> skippedLines() {
        return errors.stream().map(error -> (int) error.line()).toList();
    }

    private static String describe(Target target, Tier tier) {
        return (tier == Tier.PASSTHRU ? "passthru " : tier.action == Action.ALLOW ? "allow " : "")
                + (tier.isImportant() ? "important " : "") + target.scope() + " " + target.pattern();
    }
}
