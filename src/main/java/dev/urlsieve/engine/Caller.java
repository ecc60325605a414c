package dev.urlsieve.engine;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.filter.Refusal;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The holder of a key. Only the engine makes one. */
public final class Caller {
    static final Caller UNKNOWN = new Caller("", null, null);

    /** Everyone, while the service has no keys. */
    static final Caller ANONYMOUS = new Caller("anonymous", Role.ADMIN, null);

    /** For the audit log. */
    public final String name;

    private final @Nullable Role role;

    /** Null for all. */
    private final @Nullable List<String> filterGlobs;

    Caller(String name, @Nullable Role role, @Nullable List<String> filterGlobs) {
        this.name = name;
        this.role = role;
        this.filterGlobs = filterGlobs;
    }

    public boolean isKnown() {
        return role != null;
    }

    public boolean may(Operation operation) {
        return role != null && role.includes(operation.role);
    }

    public boolean reachesAll() {
        return filterGlobs == null;
    }

    /** A glob for a filter covers its policies. One with an @ covers only checks through the policies that it matches. */
    public boolean reaches(String filter) {
        if (filterGlobs == null) {
            return true;
        }
        String plain = StringUtils.substringBefore(filter, Blacklist.POLICY_MARK);
        return filterGlobs.stream()
                .anyMatch(glob -> FilenameUtils.wildcardMatch(
                        glob.indexOf(Blacklist.POLICY_MARK) < 0 ? plain : filter, glob, IOCase.SENSITIVE));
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

    /** The refusal is the same whether the filter exists or not. */
    public void require(Operation operation, String filter) {
        require(operation);
        if (!reaches(filter)) {
            throw limited();
        }
    }

    /** For what concerns the whole service. */
    public void requireForAll(Operation operation) {
        require(operation);
        if (!reachesAll()) {
            throw limited();
        }
    }

    Role role() {
        return requireNonNull(role);
    }

    private Refusal limited() {
        return Refusal.forbidden("The key '" + name + "' is only for the filters " + filterGlobs + ".");
    }
}
