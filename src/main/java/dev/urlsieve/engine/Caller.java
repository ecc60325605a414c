package dev.urlsieve.engine;

import dev.urlsieve.filter.Refusal;
import org.jspecify.annotations.Nullable;

/** The holder of a key. Only the engine makes one. */
public final class Caller {
    private final @Nullable Role role;

    Caller(@Nullable Role role) {
        this.role = role;
    }

    public boolean isKnown() {
        return role != null;
    }

    public boolean may(Operation operation) {
        return role != null && role.includes(operation.role);
    }

    public void require(Operation operation) {
        if (!isKnown()) {
            throw new Refusal(
                    Refusal.Kind.UNAUTHENTICATED,
                    "The API key is missing or unknown. Send one in X-API-Key, or as Authorization: Bearer.");
        }
        if (!may(operation)) {
            throw Refusal.forbidden("This call needs a key with the role " + operation.role + ".");
        }
    }
}
