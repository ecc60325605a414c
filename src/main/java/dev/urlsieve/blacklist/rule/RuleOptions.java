package dev.urlsieve.blacklist.rule;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.urlsieve.filter.Fields;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.Ttl;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a call says about all the entries in it.
 *
 * @param scope with none, each entry's form decides
 * @param action with none, an add blocks and a remove takes either kind of rule
 * @param important whether an allow for a site also overrules feeds' blocks on its pages
 * @param author the name of the caller's key
 */
public record RuleOptions(
        @Nullable Scope scope,
        @Nullable Action action,
        boolean important,
        @Nullable String reason,
        @Nullable Ttl ttl,
        boolean force,
        @Nullable String category,
        @Nullable String author) {
    public static final List<String> FIELDS =
            List.of("scope", "action", "important", "reason", "ttl", "force", "category");
    public static final RuleOptions DEFAULTS = of(Map.of());

    private static final int MAX_REASON_CHARS = 500;

    public static RuleOptions of(Map<String, String> fields) {
        String scope = fields.get("scope");
        String action = fields.get("action");
        String reason = Strings.emptyToNull(fields.get("reason"));
        String ttl = fields.get("ttl");
        String category = Strings.emptyToNull(fields.get("category"));
        if (reason != null) {
            Fields.between("The length of reason", reason.length(), 0, MAX_REASON_CHARS);
        }
        RuleOptions options = new RuleOptions(
                scope == null ? null : Fields.choice("scope", scope, Scope.URL),
                action == null ? null : Fields.choice("action", action, Action.BLOCK),
                Fields.isTrue("important", fields.get("important")),
                reason,
                ttl == null ? null : Ttl.parse(ttl),
                Fields.isTrue("force", fields.get("force")),
                category == null ? null : Categories.checked(category),
                null);
        if (options.important && options.action != Action.ALLOW) {
            throw Refusal.invalid("important is for action=allow. A manual block overrules feeds without it.");
        }
        return options;
    }

    public RuleOptions by(String keyName) {
        return new RuleOptions(scope, action, important, reason, ttl, force, category, keyName);
    }

    public Tier tier() {
        return Tier.of(requireNonNullElse(action, Action.BLOCK), important);
    }

    /** The note of a manual rule that is added now. What the call leaves out comes from the rule's file. */
    public RuleNote note(RuleNote inFile, long now) {
        return new RuleNote(
                ttl == null ? inFile.expiresAt() : now + ttl.millis(),
                reason == null ? inFile.reason() : reason,
                category == null ? inFile.categories() : List.of(category),
                author == null ? 0 : now,
                author);
    }

    /** Its hash is stored with an idempotency key, so this text is part of the format. */
    public String digest() {
        return "RuleOptions[scope=%s, action=%s, reason=%s, ttl=%s, force=%s]%s%s"
                .formatted(
                        scope,
                        tier().action,
                        reason,
                        ttl,
                        force,
                        important ? " important" : "",
                        category == null ? "" : " in " + category);
    }
}
