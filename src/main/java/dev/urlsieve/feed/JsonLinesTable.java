package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** Reads one JSON record a line. A bad line is skipped, unless it is the last: then the file is cut off. */
final class JsonLinesTable implements Table {
    private static final int MAX_LINE_BYTES = JsonRecords.MAX_STRING_CHARS;

    private long line;
    private boolean endsMalformed;

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        LineChunks chunks = new LineChunks(text, MAX_LINE_BYTES);
        while (chunks.refill()) {
            LineCursor lines = chunks.lines();
            while (lines.advance()) {
                line++;
                readLine(chunks.buffer(), lines.start(), lines.end(), sink);
            }
        }
        if (endsMalformed) {
            throw Refusal.invalid("The JSON is cut off or malformed in its last line. Send the whole file.");
        }
    }

    private void readLine(byte[] text, int from, int to, EntrySink sink) {
        if (to - from > MAX_LINE_BYTES) {
            endsMalformed = text[Text.trimEnd(text, from + 1, to) - 1] != '}';
            sink.skip(line, Text.excerpt(text, from, to), "the line is longer than " + MAX_LINE_BYTES + " bytes");
            return;
        }
        try (JsonParser json = JsonRecords.parser(new StringReader(new String(text, from, to - from, UTF_8)))) {
            while (json.nextToken() != null) {
                JsonRecords.send(line, JsonRecords.entryOf(json), sink);
                endsMalformed = false;
            }
        } catch (JacksonException e) {
            endsMalformed = true;
            sink.skip(line, Text.excerpt(text, from, to), "the line is not valid JSON");
        }
    }
}
