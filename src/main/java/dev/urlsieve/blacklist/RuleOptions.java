package dev.urlsieve.blacklist;

import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Ttl;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a call says about all the entries in it. With no scope, each entry's form decides. */
public record RuleOptions(
        @Nullable Scope scope,
        Action action,
        @Nullable String reason,
        @Nullable Ttl ttl,
        boolean force) {
    public static final List<String> FIELDS = List.of("scope", "action", "reason", "ttl", "force");
    public static final RuleOptions DEFAULTS = of(Map.of());

    private static final int MAX_REASON_CHARS = 500;

    public static RuleOptions of(Map<String, String> fields) {
        String scope = fields.get("scope");
        String reason = fields.get("reason");
        String ttl = fields.get("ttl");
        if (reason != null) {
            Fields.between("The length of reason", reason.length(), 0, MAX_REASON_CHARS);
        }
        return new RuleOptions(
                scope == null ? null : Fields.choice("scope", scope, Scope.URL),
                Fields.choice("action", fields.get("action"), Action.BLOCK),
                reason,
                ttl == null ? null : Ttl.parse(ttl),
                Fields.isTrue("force", fields.get("force")));
    }
}
