package dev.urlsieve.blacklist.source;

import com.google.common.collect.ImmutableMap;
import dev.urlsieve.blacklist.rule.RuleStore;
import dev.urlsieve.blacklist.rule.StoreKeys;
import dev.urlsieve.bytes.Records;
import dev.urlsieve.filter.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A blacklist's policies, by name. */
public final class PolicyTable {
    private static final int MAX_POLICIES = 1_000;

    private final RuleStore store;
    private volatile Map<String, Policy> policies;

    public PolicyTable(RuleStore store) throws IOException {
        this.store = store;
        policies = ImmutableMap.copyOf(
                store.readNamed(StoreKeys.POLICY, (name, value) -> Policy.read(Records.open(value))));
    }

    /** In the order of their names. */
    public Map<String, Policy> all() {
        return policies;
    }

    public Policy get(String name) {
        Policy policy = policies.get(name);
        if (policy == null) {
            throw Refusal.notFound("The blacklist has no policy named '" + Refusal.excerpt(name)
                    + "'. GET policies lists them, and PUT creates one.");
        }
        return policy;
    }

    /** Null deletes it. Says whether it is new. */
    public synchronized boolean put(String name, @Nullable Policy policy) {
        boolean isNew = !policies.containsKey(name);
        if (policy == null) {
            get(name);
        } else if (isNew && policies.size() >= MAX_POLICIES) {
            throw new Refusal(Refusal.Kind.NO_SPACE, "A blacklist can have " + MAX_POLICIES + " policies. Delete one.");
        }
        store.commit(List.of(new RuleStore.Write(
                StoreKeys.named(StoreKeys.POLICY, name), policy == null ? null : Records.encode(0, policy::write))));
        Map<String, Policy> next = new TreeMap<>(policies);
        next.compute(name, (same, old) -> policy);
        policies = ImmutableMap.copyOf(next);
        return isNew;
    }
}
