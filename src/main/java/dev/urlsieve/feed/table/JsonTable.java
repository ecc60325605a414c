package dev.urlsieve.feed.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;

/** Reads JSON arrays of records or strings, which objects may wrap, and objects that are records themselves. */
final class JsonTable implements Table {
    /** Keys that say only what their lists hold. */
    private static final Pattern PLAIN_KEY = Pattern.compile("(?i)(^|\\.)(urls?|domains?|hosts?|ips?)$|^$");

    /** Each is a field of the outermost object as path=value. A list of records can have a message too. */
    private static final Pattern ERROR = Pattern.compile(
            "(?is)errors?(\\.[^=]*)?=(?!(false|0|none|)$).*|(status|result)=(error|fail(ed|ure)?)|(success|ok)=false");

    private static final Pattern MESSAGE = Pattern.compile("(?is)(message|msg|detail)=.*");
    private static final int MAX_LISTS = 10_000;

    private final @Nullable String column;
    private final Map<String, JsonList> lists = new HashMap<>();

    /** The last list with entries that doesn't say allow. */
    private @Nullable JsonList main;

    private boolean mainHasUsualFields;
    private boolean objectHasList;

    JsonTable(@Nullable String column) {
        this.column = column;
    }

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        JsonList top = new JsonList("", column, sink, list -> {});
        JsonParser json = JsonRecord.parser(new InputStreamReader(text, UTF_8));
        try (json) {
            json.nextToken();
            for (boolean isFirst = true; json.hasCurrentToken(); isFirst = false) {
                if (json.hasToken(JsonToken.START_OBJECT)) {
                    readOutermostObject(json, isFirst, top, sink);
                } else {
                    readItems(json, top);
                    json.nextToken();
                }
            }
        } catch (JacksonIOException e) {
            throw new IOException(e);
        } catch (StreamConstraintsException e) {
            throw Refusal.invalid("The JSON has a value that is too long or nested too deeply.");
        } catch (JacksonException e) {
            throw Refusal.invalid("The JSON is cut off or malformed at line %d (%s)."
                    .formatted(e.getLocation().getLineNr(), Refusal.excerpt(e.getOriginalMessage())));
        }
        top.finish();
        if (column != null && !top.hasEntries() && lists.values().stream().noneMatch(JsonList::hasEntries)) {
            throw Columns.missing(column, List.of());
        }
    }

    private static void readItems(JsonParser json, JsonList list) {
        if (!json.hasToken(JsonToken.START_ARRAY)) {
            list.add(JsonRecord.read(line(json), json));
            return;
        }
        while (json.nextToken() != JsonToken.END_ARRAY) {
            list.add(JsonRecord.read(line(json), json));
        }
    }

    /** Beside a list of records, the object's own url is the feed's address and no entry. */
    private void readOutermostObject(JsonParser json, boolean isFirst, JsonList top, EntrySink sink) {
        JsonRecord own = new JsonRecord(line(json));
        objectHasList = false;
        readWrapper(json, "", own, sink);
        boolean isAlone = json.nextToken() == null && isFirst;
        if (isAlone && column == null && (has(own, ERROR) || (!objectHasList && has(own, MESSAGE)))) {
            throw Refusal.invalid("The JSON is an error message, not a list. If it is one, send column=.");
        }
        if (!objectHasList) {
            top.add(own);
        } else if (column == null
                && main != null
                && !(mainHasUsualFields || isPlain(main))
                && !JsonList.usualEntries(own).isEmpty()) {
            throw Columns.several(List.of("url", main.name()));
        }
    }

    private void readWrapper(JsonParser json, String path, JsonRecord own, EntrySink sink) {
        for (String key = json.nextName(); key != null; key = json.nextName()) {
            JsonToken value = json.nextToken();
            // Keys that only number their lists, as URLhaus's do, are no part of a path.
            String inner = StringUtils.isNumeric(key) ? path : JsonRecord.join(path, key);
            if (value == JsonToken.START_ARRAY
                    && (column != null || !ERROR.matcher(inner + "=?").matches())) {
                readList(json, inner, sink);
            } else if (value == JsonToken.START_OBJECT) {
                readWrapper(json, inner, own, sink);
            } else {
                own.add(inner, json);
            }
        }
    }

    private void readList(JsonParser json, String path, EntrySink sink) {
        JsonList list = lists.computeIfAbsent(path, key -> new JsonList(key, column, sink, this::claim));
        if (lists.size() > MAX_LISTS) {
            throw Refusal.invalid("The JSON has more than " + MAX_LISTS + " lists under different keys.");
        }
        readItems(json, list);
        list.flush();
        objectHasList |= list.hasEntries();
    }

    /** Of two lists, one may well be of something else than sites to block. */
    private void claim(JsonList list) {
        if (list.label() == Label.ALLOW) {
            return;
        }
        if (column == null && main != null && !(isPlain(main) && isPlain(list))) {
            throw Columns.several(List.of(main.name(), list.name()));
        }
        main = list;
        mainHasUsualFields = list.hasUsualFields();
    }

    private static boolean has(JsonRecord record, Pattern field) {
        return record.values.entries().stream()
                .anyMatch(it -> field.matcher(it.getKey() + "=" + it.getValue()).matches());
    }

    private static boolean isPlain(JsonList list) {
        return list.label() == Label.BLOCK || PLAIN_KEY.matcher(list.path).find();
    }

    private static long line(JsonParser json) {
        return json.currentTokenLocation().getLineNr();
    }
}
