package dev.urlsieve.http.data;

import dev.urlsieve.bytes.ByteBuilder;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.http.body.Exchange;
import dev.urlsieve.http.body.FormFields;
import dev.urlsieve.http.body.Json;
import dev.urlsieve.queue.ItemId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The ids and the other fields of a call on a queue: in its query, and in a JSON or form body. */
final class QueueFields {
    private static final String IDS = "ids";

    final List<ItemId> ids = new ArrayList<>();
    final Map<String, String> fields;

    private final QueueCall call;
    private boolean hasIds;

    QueueFields(QueueCall call, Exchange exchange, ByteBuilder body, BatchAllowance allowance) {
        this.call = call;
        fields = exchange.query(call.fieldNames).texts();
        if (call == QueueCall.TAKE && body.length() > 0 && Character.isLetter(body.array()[0])) {
            new FormFields(body.toString(), call.fieldNames, "form field", shape())
                    .texts()
                    .forEach(this::put);
        } else if (body.length() > 0) {
            readJson(body, allowance);
        }
        if (call != QueueCall.TAKE && !hasIds) {
            throw Refusal.invalid("The body has no ids. " + shape());
        }
    }

    private void readJson(ByteBuilder body, BatchAllowance allowance) {
        try (JsonParser json = Json.MAPPER.createParser(body.array(), 0, body.length())) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw Refusal.invalid("The body is not a JSON object. " + shape());
            }
            for (String field = json.nextName(); field != null; field = json.nextName()) {
                JsonToken value = json.nextToken();
                if (field.equals(IDS) && call != QueueCall.TAKE && value == JsonToken.START_ARRAY) {
                    readIds(json, allowance);
                } else if (!call.fieldNames.contains(field) || !value.isScalarValue()) {
                    throw Refusal.invalid(
                            "The field '" + Refusal.excerpt(field) + "' is unknown or has the wrong type. " + shape());
                } else if (value != JsonToken.VALUE_NULL) {
                    put(field, json.getString());
                }
            }
            if (json.nextToken() != null) {
                throw Refusal.invalid("The body must be one JSON object.");
            }
        } catch (JacksonException e) {
            throw Json.malformed(e);
        }
    }

    private void readIds(JsonParser json, BatchAllowance allowance) {
        hasIds = true;
        for (JsonToken token = json.nextToken(); token != JsonToken.END_ARRAY; token = json.nextToken()) {
            allowance.admitOneAfter(ids.size());
            ItemId id = token == JsonToken.VALUE_STRING ? ItemId.parse(json.getString()) : null;
            if (id == null) {
                throw Refusal.invalid("ids[%d] is '%s', which is no id that take gives. Nothing was changed."
                        .formatted(ids.size(), Refusal.excerpt(json.getString())));
            }
            ids.add(id);
        }
    }

    private void put(String field, String value) {
        if (fields.put(field, value) != null) {
            throw Refusal.invalid("'" + field + "' is given twice.");
        }
    }

    private String shape() {
        String others = call.fieldNames.isEmpty() ? "" : "This call takes " + String.join(", ", call.fieldNames) + ".";
        return call == QueueCall.TAKE ? others : ("Send {\"ids\": [\"...\"]}. " + others).strip();
    }
}
