package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** Reads one JSON record a line. A bad line is skipped, unless it is the last: then the file is cut off. */
final class JsonLinesTable implements Table {
    private static final int MAX_LINE_BYTES = JsonRecord.MAX_STRING_CHARS;

    private final @Nullable String column;
    private final boolean isCdxj;
    private boolean endsMalformed;

    /** @param isCdxj whether each record has a key and a time before it */
    JsonLinesTable(@Nullable String column, boolean isCdxj) {
        this.column = column;
        this.isCdxj = isCdxj;
    }

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        JsonList records = new JsonList("", column, sink, list -> {});
        LineChunks.forEachLine(text, MAX_LINE_BYTES, (line, bytes, from, to) -> {
            String problem = readLine(line, bytes, from, to, records);
            if (problem != null) {
                // Keeps the reports in the file's order.
                records.flush();
                sink.skip(line, Text.excerpt(bytes, from, to), problem);
            }
        });
        if (endsMalformed) {
            throw Refusal.invalid("The JSON is cut off or malformed in its last line. Send the whole file.");
        }
        records.finish();
        if (column != null && !records.hasEntries()) {
            throw Columns.missing(column, List.of());
        }
    }

    /** Returns why the line is skipped, or null. */
    private @Nullable String readLine(long line, byte[] text, int from, int to, JsonList records) {
        if (to - from > MAX_LINE_BYTES) {
            endsMalformed = text[Text.trimEnd(text, from + 1, to) - 1] != '}';
            return "the line is longer than " + MAX_LINE_BYTES + " bytes";
        }
        String row = new String(text, from, to - from, UTF_8);
        if (isCdxj && row.startsWith("!")) {
            return null;
        }
        try (JsonParser json =
                JsonRecord.parser(new StringReader(isCdxj ? row.substring(row.indexOf(" {") + 1) : row))) {
            while (json.nextToken() != null) {
                records.add(JsonRecord.read(line, json));
                endsMalformed = false;
            }
            return null;
        } catch (JacksonException e) {
            endsMalformed = true;
            return "the line is not valid JSON";
        }
    }
}
