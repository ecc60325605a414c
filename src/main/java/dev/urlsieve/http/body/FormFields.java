package dev.urlsieve.http.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a query string or form. The servlet's own parameters would hide unknown and repeated fields, lose
 * bytes that aren't UTF-8, and swallow an upload that curl labels as a form.
 */
public final class FormFields {
    private static final Splitter FIELDS = Splitter.on('&').omitEmptyStrings();

    private final Map<String, byte[]> values = new HashMap<>();

    /** @param hint what a caller who sent some other field should do */
    public FormFields(String encoded, List<String> allowed, String noun, String hint) {
        for (String field : FIELDS.split(encoded)) {
            int equals = field.indexOf('=');
            String name = new String(decode(equals < 0 ? field : field.substring(0, equals), hint), UTF_8);
            if (!allowed.contains(name)) {
                throw Refusal.invalid("Unknown %s '%s'. %s".formatted(noun, Refusal.excerpt(name), hint));
            }
            if (values.put(name, decode(equals < 0 ? "" : field.substring(equals + 1), hint)) != null) {
                throw Refusal.invalid("The %s '%s' is given twice. %s".formatted(noun, name, hint));
            }
        }
    }

    static FormFields ofQuery(String query, List<String> names) {
        return new FormFields(query, names, "query parameter", queryHint(names));
    }

    public byte @Nullable [] bytes(String name) {
        return values.get(name);
    }

    /** Null if the field is missing or empty. */
    @Nullable
    public String text(String name) {
        byte[] value = values.get(name);
        return value == null || value.length == 0 ? null : new String(value, UTF_8);
    }

    public boolean isTrue(String name) {
        return Fields.isTrue(name, text(name));
    }

    /** All fields that aren't empty, apart from the URL. */
    public Map<String, String> texts() {
        Map<String, String> texts = new HashMap<>();
        values.forEach((name, value) -> {
            if (value.length > 0 && !name.equals("url")) {
                texts.put(name, new String(value, UTF_8));
            }
        });
        return texts;
    }

    @Nullable
    public Long wholeNumber(String name) {
        return Fields.wholeNumber(name, text(name));
    }

    @Nullable
    public Double number(String name) {
        return Fields.number(name, text(name), "a number", BigDecimal::doubleValue);
    }

    private static String queryHint(List<String> allowed) {
        if (allowed.contains("url")) {
            return "Percent-encode the URL, as curl -G --data-urlencode url=... does.";
        }
        return allowed.isEmpty() ? "This call takes none." : "This call takes " + String.join(", ", allowed) + ".";
    }

    private static byte[] decode(String encoded, String hint) {
        try {
            return URLDecoder.decode(encoded, ISO_8859_1).getBytes(ISO_8859_1);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("A % begins no escape in '" + Refusal.excerpt(encoded) + "'. " + hint);
        }
    }
}
