package dev.urlsieve.resp;

import static java.util.Objects.requireNonNullElse;

import dev.urlsieve.bloom.GrowthPlan;
import dev.urlsieve.engine.Filter;
import dev.urlsieve.filter.FilterKind;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.FilterStats;
import java.util.List;
import java.util.stream.IntStream;

/** The reply to BF.INFO. */
final class FilterInfo {
    /** RedisBloom's default, and the most by which one of our layers multiplies a filter's capacity. */
    private static final int USUAL_EXPANSION = 2;

    private record Field(String argument, String label, Reply value) {}

    private FilterInfo() {}

    static Reply reply(Command command, Filter filter) {
        List<Field> fields = fields(filter.settings(), filter.stats()).stream()
                .filter(field -> command.size == 2 || command.is(2, field.argument))
                .toList();
        if (fields.isEmpty()) {
            throw new ErrorReply("Invalid information value");
        }
        return out -> {
            if (fields.size() == 1 && !out.isResp3()) {
                out.array(1);
                fields.get(0).value.writeTo(out);
                return;
            }
            out.map(fields.size());
            for (Field field : fields) {
                out.status(field.label);
                field.value.writeTo(out);
            }
        };
    }

    private static List<Field> fields(FilterSettings settings, FilterStats stats) {
        int expansion = requireNonNullElse(settings.expansion(), USUAL_EXPANSION);
        return List.of(
                new Field(
                        "capacity",
                        "Capacity",
                        Reply.number(capacity(settings, stats.layers().size()))),
                new Field("size", "Size", Reply.number(stats.memoryBytes())),
                new Field(
                        "filters",
                        "Number of filters",
                        Reply.number(stats.layers().size())),
                new Field("items", "Number of items inserted", Reply.number(stats.insertions())),
                new Field(
                        "expansion",
                        "Expansion rate",
                        expansion == 0 ? ReplyWriter::nothing : Reply.number(expansion)));
    }

    /** The expected count, or what the layers of a filter that has grown can hold. */
    private static long capacity(FilterSettings settings, int layers) {
        if (layers <= 1 || settings.ttl() != null || settings.kind() != FilterKind.DEDUP) {
            return settings.expectedInsertions();
        }
        return IntStream.range(0, layers)
                .mapToObj(new GrowthPlan(settings.expectedInsertions(), settings.falsePositiveRate())::layer)
                .mapToLong(layer -> layer.shards() * layer.keysPerShard())
                .sum();
    }
}
