package dev.urlsieve.cluster.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.urlsieve.cluster.log.Logs;
import dev.urlsieve.engine.ApiKeys;
import dev.urlsieve.engine.AuditLog;
import dev.urlsieve.engine.Caller;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Operation;
import dev.urlsieve.engine.Workers;
import dev.urlsieve.filter.FilterDefinition;
import dev.urlsieve.filter.FilterSettings;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.filter.UrlFilter;
import dev.urlsieve.storage.FilterStore;
import dev.urlsieve.subscription.Subscriptions;
import dev.urlsieve.testing.Filters;
import dev.urlsieve.testing.MemoryLogStore;
import dev.urlsieve.testing.Threads;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A blacklist's replica that loads again and again, under look-ups. */
class DirectoryTest {
    private final MemoryLogStore store = new MemoryLogStore();
    private final Catalog catalog = new Catalog(new Logs(store, written -> {}));
    private final FilterSettings settings = Filters.sized(100, 0.01);
    private volatile UrlFilter served = Filters.dedup(settings, 1);
    private Runnable onServedChange;
    private Directory directory;

    @Test
    void aFilterThatIsLoadingIsNeverTakenForOneThatDoesNotExist() throws Exception {
        catalog.update(entries -> entries.put(
                1L,
                new CatalogEntry(
                        1, "rules", new FilterDefinition(settings, 1), 0, CatalogEntry.State.LIVE, UUID.randomUUID())));
        Engine engine = new Engine(
                storeOverDirectory(),
                new ApiKeys(Map.of(), Map.of()),
                new Subscriptions(List.of(), null, null, InstantSource.system(), feed -> true),
                new Workers(Runnable::run, Runnable::run),
                new AuditLog(line -> {}),
                10);
        engine.start(Map.of(), Set.of());
        Caller caller = engine.admit(null);
        UrlFilter loaded = served;
        AtomicBoolean isDone = new AtomicBoolean();

        Threads.together(2, thread -> {
            try {
                for (int round = 0; round < 200_000 && !isDone.get(); round++) {
                    if (thread == 0) {
                        served = round % 2 == 0 ? null : loaded;
                        onServedChange.run();
                    } else {
                        Refusal.falseIf(
                                Refusal.Kind.UNAVAILABLE, () -> engine.get(caller, Operation.CHECK, "rules") != null);
                    }
                }
                return null;
            } finally {
                isDone.set(true);
            }
        });

        assertThat(engine.getIfPresent(caller, Operation.CHECK, "other")).isNull();
    }

    private FilterStore storeOverDirectory() {
        FilterPart part = Reflection.newProxy(
                FilterPart.class, (proxy, method, arguments) -> method.getName().equals("served") ? served : "");
        FilterLayout layout = Reflection.newProxy(FilterLayout.class, (proxy, method, arguments) -> {
            onServedChange = (Runnable) arguments[1];
            return part;
        });
        return Reflection.newProxy(FilterStore.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "open" -> {
                directory = new Directory(catalog, entry -> layout, (FilterStore.Follower) arguments[0]);
                directory.sync();
                yield null;
            }
            case "whyUnavailable" -> directory.whyUnavailable((String) arguments[0]);
            case "mayHave" -> directory.mayHave((String) arguments[0]);
            default -> null;
        });
    }
}
