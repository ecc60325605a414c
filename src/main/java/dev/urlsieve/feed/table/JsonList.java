package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** JSON records that lie in one place. It tells from the first of them which field holds the entries. */
final class JsonList {
    private static final int SAMPLED_RECORDS = 100;
    private static final int SAMPLED_CHARS = 1 << 20;

    /** A record's entries under usual names: the first of these that it has, and all of the lists. */
    private static final List<String> USUAL_FIELDS = List.of("", "url", "domain");

    private static final List<String> USUAL_LISTS = List.of("urls", "domains");
    private static final String NO_ENTRY = "the record has no URL or host in the field that is read";

    final String path;
    private final @Nullable String column;
    private final EntrySink sink;
    private final Consumer<JsonList> onFirstEntry;
    private final List<JsonRecord> sample = new ArrayList<>();
    private long sampledChars;

    /** Records that came before any that looked like an entry, and the line of the first. */
    private long passedOver;

    private long firstLine;
    private boolean isChosen;

    /** Null while the usual names are read. */
    private @Nullable String field;

    private Label label = Label.NONE;

    /** @param path empty for the records at the top of the text */
    JsonList(String path, @Nullable String column, EntrySink sink, Consumer<JsonList> onFirstEntry) {
        this.path = path;
        this.column = column;
        this.sink = sink;
        this.onFirstEntry = onFirstEntry;
    }

    void add(JsonRecord record) {
        if (isChosen) {
            send(record);
            return;
        }
        sample.add(record);
        sampledChars += record.size();
        if (sample.size() == SAMPLED_RECORDS || sampledChars > SAMPLED_CHARS) {
            flush();
        }
    }

    /** Decides on the records so far. A list in which nothing looks like an entry holds tags or the like. */
    void flush() {
        if (sample.isEmpty()) {
            return;
        }
        isChosen = choose();
        if (isChosen) {
            label = Label.ofName(JsonRecord.join(path, Strings.nullToEmpty(field)));
            onFirstEntry.accept(this);
            reportPassedOver();
            sample.forEach(this::send);
        } else {
            firstLine = passedOver == 0 ? sample.get(0).line : firstLine;
            passedOver += sample.size();
        }
        sample.clear();
        sampledChars = 0;
    }

    /** For the list at the top of the text, whose records can't be mere tags. */
    void finish() {
        flush();
        reportPassedOver();
    }

    boolean hasEntries() {
        return isChosen;
    }

    Label label() {
        return label;
    }

    /** Whether its entries are in fields named url or domain. */
    boolean hasUsualFields() {
        return field == null && sample.stream().noneMatch(record -> record.values.containsKey(""));
    }

    String name() {
        return JsonRecord.join(path, Strings.nullToEmpty(field));
    }

    static List<String> usualEntries(JsonRecord record) {
        List<String> entries = new ArrayList<>();
        for (String name : USUAL_FIELDS) {
            if (entries.isEmpty()) {
                entries.addAll(valuesOf(record, name));
            }
        }
        USUAL_LISTS.forEach(name -> entries.addAll(valuesOf(record, name)));
        return entries;
    }

    private boolean choose() {
        ListMultimap<String, String> fields = LinkedListMultimap.create();
        sample.forEach(record -> fields.putAll(record.values));
        if (column != null) {
            field = fields.keySet().stream()
                    .filter(name ->
                            column.equalsIgnoreCase(name) || column.equalsIgnoreCase(JsonRecord.join(path, name)))
                    .findFirst()
                    .orElse(null);
            boolean namesThisList = Ascii.toLowerCase("." + path).endsWith(Ascii.toLowerCase("." + column));
            if (field != null || !namesThisList) {
                return field != null;
            }
        }
        Stream<String> usual = sample.stream().flatMap(record -> usualEntries(record).stream());
        if (usual.anyMatch(
                entry -> (path.isEmpty() && !StringUtils.isNumeric(entry)) || Addresses.isAddress(asBytes(entry)))) {
            if (fields.keySet().stream().noneMatch(name -> Columns.isNamed(name, "url"))) {
                Columns.refuseHostsBesidePaths("domain", fields.keySet());
            }
            return true;
        }
        Map<String, List<String>> columns = new LinkedHashMap<>();
        // A field that few records have, such as a closing record's link to the terms of use, holds no entries.
        fields.keySet().stream()
                .filter(name -> 2 * fields.get(name).size() >= sample.size())
                .forEach(name -> columns.put(asBytes(name), Lists.transform(fields.get(name), JsonList::asBytes)));
        String chosen = Columns.byValues(columns);
        field = chosen == null ? null : new String(chosen.getBytes(ISO_8859_1), UTF_8);
        return field != null;
    }

    private void send(JsonRecord record) {
        List<String> entries = field == null ? usualEntries(record) : valuesOf(record, field);
        if (entries.isEmpty()) {
            sink.skip(record.line, "", NO_ENTRY);
        }
        Label rowLabel = label;
        for (Map.Entry<String, String> cell : record.values.entries()) {
            rowLabel = rowLabel.or(Label.ofCell(cell.getKey(), cell.getValue()));
        }
        for (String entry : entries) {
            byte[] utf8 = entry.getBytes(UTF_8);
            if (entry.codePoints().anyMatch(JsonList::isBroken)) {
                sink.skip(record.line, Text.excerpt(utf8, 0, utf8.length), "the text is not UTF-8");
            } else {
                sink.entry(record.line, utf8, 0, utf8.length, rowLabel);
            }
        }
    }

    private void reportPassedOver() {
        for (; passedOver > 0; passedOver--) {
            sink.skip(firstLine, "", "no field of the record holds a URL or a host");
        }
    }

    private static List<String> valuesOf(JsonRecord record, String name) {
        List<String> values = new ArrayList<>(1);
        record.values.forEach((path, value) -> {
            if (path.equalsIgnoreCase(name) && !value.isEmpty()) {
                values.add(value);
            }
        });
        return values;
    }

    private static String asBytes(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    /** What the decoder puts for bad bytes, or half of a surrogate pair. */
    static boolean isBroken(int codePoint) {
        return codePoint == 0xFFFD || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE);
    }
}
