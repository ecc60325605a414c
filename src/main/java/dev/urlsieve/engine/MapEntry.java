package dev.urlsieve.engine;

import dev.urlsieve.filter.FilterDefinition;
import java.util.function.UnaryOperator;

/** A filter's place in the admin map, which a clear gives to another filter. */
interface MapEntry {
    /** Refuses if there is none any more. */
    Filter current();

    AuditLog audit();

    /** Returns once the change is stored, and every member uses it. */
    void redefine(UnaryOperator<FilterDefinition> change);
}
