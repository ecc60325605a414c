package dev.urlsieve.feed;

import java.util.List;

/** The names of a column or field that holds entries, the preferred one first. */
enum FieldName {
    URL,
    DOMAIN;

    static boolean isAny(String text) {
        return URL.is(text) || DOMAIN.is(text);
    }

    boolean is(String text) {
        return name().equalsIgnoreCase(text.trim());
    }

    /** Returns -1 if no cell has this name. */
    int indexIn(List<String> cells) {
        for (int i = 0; i < cells.size(); i++) {
            if (is(cells.get(i))) {
                return i;
            }
        }
        return -1;
    }
}
