package dev.urlsieve.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;

/** Reads a JSON array of records or strings, which objects may wrap. */
final class JsonTable implements Table {
    /** Keys that say what their lists hold, or that only number them, as URLhaus does. */
    private static final Pattern PLAIN_KEY = Pattern.compile("(?i)urls?|domains?|\\d++");

    private @Nullable String listKey;
    private boolean listHoldsStrings;

    @Override
    public void read(InputStream text, EntrySink sink) throws IOException {
        JsonParser json = JsonRecords.parser(new InputStreamReader(text, UTF_8));
        try (json) {
            while (json.nextToken() != null) {
                if (json.hasToken(JsonToken.START_OBJECT)) {
                    readOutermostObject(json, sink);
                } else {
                    readItems(json, sink);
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
    }

    private static void readItems(JsonParser json, EntrySink sink) {
        if (!json.hasToken(JsonToken.START_ARRAY)) {
            JsonRecords.send(line(json), JsonRecords.entryOf(json), sink);
            return;
        }
        while (json.nextToken() != JsonToken.END_ARRAY) {
            JsonRecords.send(line(json), JsonRecords.entryOf(json), sink);
        }
    }

    /** Beside a list of records, the object's own url is the feed's address and no entry. */
    private void readOutermostObject(JsonParser json, EntrySink sink) {
        long line = line(json);
        listKey = null;
        String ownEntry = readWrapper(json, sink);
        if (listKey == null) {
            JsonRecords.send(line, ownEntry, sink);
        } else if (ownEntry != null && listHoldsStrings && !isPlain(listKey)) {
            throw ambiguous("url", listKey);
        }
    }

    private @Nullable String readWrapper(JsonParser json, EntrySink sink) {
        JsonRecords.Choice own = new JsonRecords.Choice();
        for (String key = json.nextName(); key != null; key = json.nextName()) {
            JsonToken value = json.nextToken();
            if (value == JsonToken.START_ARRAY) {
                readIfList(key, json, sink);
            } else if (value == JsonToken.START_OBJECT) {
                readWrapper(json, sink);
            } else {
                own.offer(key, json);
            }
        }
        return own.value();
    }

    /** An array in which nothing looks like an address holds tags or the like, and is passed over. */
    private void readIfList(String key, JsonParser json, EntrySink sink) {
        long listLine = line(json);
        long passedOver = 0;
        boolean isList = false;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            long line = line(json);
            boolean isString = json.hasToken(JsonToken.VALUE_STRING);
            String entry = JsonRecords.entryOf(json);
            if (!isList
                    && entry != null
                    && entry.indexOf('.') >= 0
                    && entry.trim().indexOf(' ') < 0) {
                isList = true;
                claim(key, isString);
                for (long i = 0; i < passedOver; i++) {
                    sink.skip(listLine, "", "an item at the start of this list holds no URL or domain");
                }
            }
            if (isList) {
                JsonRecords.send(line, entry, sink);
            } else {
                passedOver++;
            }
        }
    }

    /** Of two lists, one may well be of sites to allow. */
    private void claim(String key, boolean holdsStrings) {
        if (listKey != null && !(isPlain(listKey) && isPlain(key))) {
            throw ambiguous(listKey, key);
        }
        listKey = key;
        listHoldsStrings = holdsStrings;
    }

    private static boolean isPlain(String key) {
        return PLAIN_KEY.matcher(key).matches();
    }

    private static Refusal ambiguous(String one, String other) {
        return Refusal.invalid("The JSON has entries under both '%s' and '%s'. Send only the list that you mean."
                .formatted(Refusal.excerpt(one), Refusal.excerpt(other)));
    }

    private static long line(JsonParser json) {
        return json.currentTokenLocation().getLineNr();
    }
}
