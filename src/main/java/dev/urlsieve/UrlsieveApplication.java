package dev.urlsieve;

import dev.urlsieve.cli.Cli;
import dev.urlsieve.cluster.Cluster;
import dev.urlsieve.config.Limits;
import dev.urlsieve.config.ServiceLinks;
import dev.urlsieve.config.Settings;
import dev.urlsieve.engine.ApiKeys;
import dev.urlsieve.engine.AuditLog;
import dev.urlsieve.engine.Engine;
import dev.urlsieve.engine.Role;
import dev.urlsieve.engine.Workers;
import dev.urlsieve.filter.LookupCache;
import dev.urlsieve.filter.MemoryBudget;
import dev.urlsieve.filter.RequestBudget;
import dev.urlsieve.filter.Resources;
import dev.urlsieve.filter.SteadyClock;
import dev.urlsieve.metrics.ServiceMetrics;
import dev.urlsieve.storage.FilterStore;
import dev.urlsieve.storage.LocalStore;
import dev.urlsieve.storage.file.AuditFile;
import dev.urlsieve.storage.file.DataFolder;
import dev.urlsieve.storage.file.Disk;
import dev.urlsieve.subscription.Subscriptions;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

@SpringBootApplication(proxyBeanMethods = false, exclude = ErrorMvcAutoConfiguration.class)
@EnableConfigurationProperties(Settings.class)
public class UrlsieveApplication {
    private static final int WORKERS = 200;

    public static void main(String[] args) {
        if (Cli.isAskedFor(args)) {
            System.exit(Cli.run(args));
        }
        SpringApplication application = new SpringApplication(UrlsieveApplication.class);
        application.addListeners(new ServiceLinks());
        application.run(args);
    }

    @Bean
    Limits limits(Settings settings) {
        return settings.limits();
    }

    @Bean
    Resources resources(Limits limits, DataFolder folder) {
        long heap = Runtime.getRuntime().maxMemory();
        return new Resources(
                new MemoryBudget(heap, limits.filterMemoryShare()),
                new MemoryBudget(heap, limits.idempotencyMemoryShare()),
                new LookupCache((long) (heap * limits.ruleCacheMemoryShare())),
                new SteadyClock(folder.clockLag.atStart()));
    }

    @Bean
    RequestBudget requestBudget(Limits limits) {
        return new RequestBudget((long) (Runtime.getRuntime().maxMemory() * limits.requestMemoryShare()));
    }

    @Bean
    DataFolder dataFolder(Settings settings, MeterRegistry meters) {
        try {
            return new DataFolder(
                    Path.of(settings.dataDir()), new Disk(settings.fsync(), ServiceMetrics.journalSyncTimer(meters)));
        } catch (IOException e) {
            throw new InvalidConfigurationPropertyValueException("urlsieve.data-dir", settings.dataDir(), e.toString());
        }
    }

    @Bean
    FilterStore store(Settings settings, DataFolder folder, Resources resources, SslBundles bundles) {
        try {
            if (!settings.cluster().isOn()) {
                return new LocalStore(folder.forSingleNode(), resources).withUpkeep();
            }
            return new Cluster(
                    settings.cluster().checked(bundles, settings.fsync(), settings.checkedFeeds()),
                    folder,
                    resources,
                    status -> new Thread(() -> System.exit(status), "exit").start());
        } catch (IOException e) {
            throw new InvalidConfigurationPropertyValueException("urlsieve.data-dir", settings.dataDir(), e.toString());
        }
    }

    /** Depends on the store so that it stops before the store closes. */
    @Bean
    Subscriptions subscriptions(Settings settings, FilterStore store, Resources resources) {
        return new Subscriptions(
                settings.checkedFeeds(),
                settings.feedLimits(),
                settings.subscriptions().guard(),
                resources.clock(),
                feed -> store.isOursToFetch(feed.isConfigured() ? feed.id() : null));
    }

    @Bean
    AuditFile auditFile(DataFolder folder) throws IOException {
        return folder.openAuditFile();
    }

    @Bean
    Engine engine(FilterStore store, ApiKeys keys, Subscriptions subscriptions, AuditFile audit, Limits limits)
            throws Exception {
        return new Engine(
                store,
                keys,
                subscriptions,
                new Workers(pool("check"), pool("change")),
                new AuditLog(audit),
                limits.filters());
    }

    /** A runner, so that liveness answers meanwhile and readiness stays down until it is done. */
    @Bean
    ApplicationRunner loadFilters(Engine engine, Settings settings) {
        var configured = settings.checkedFilters();
        return arguments -> log().info(
                        "Ready, with {} filters in {}",
                        engine.start(configured, settings.stockFilters()),
                        settings.dataDir());
    }

    /** The service is never open to a network: with no keys it listens on loopback, or makes one. */
    @Bean
    ApiKeys apiKeys(Settings settings, ServerProperties server, Environment environment, DataFolder folder)
            throws IOException {
        String managementPort = "management.server.port";
        if (environment.containsProperty(managementPort)) {
            throw new InvalidConfigurationPropertyValueException(
                    managementPort, environment.getProperty(managementPort), "A second port would ask for no key.");
        }
        ApiKeys configured =
                new ApiKeys(settings.keys().byRole(), settings.keys().named());
        InetAddress address = server.getAddress();
        if (!configured.isEmpty() || (address != null && address.isLoopbackAddress())) {
            return configured;
        }
        ApiKeys saved = new ApiKeys(Map.of(Role.ADMIN, List.of(folder.adminKey(ApiKeys::newKey))), Map.of());
        log().info("No keys are configured, so calls need the admin key in {}", folder.adminKeyFile());
        return saved;
    }

    /** Unlike the JDK's pools, it starts a thread only when none is idle, and queues only at its limit. */
    private static Executor pool(String name) throws Exception {
        QueuedThreadPool pool = new QueuedThreadPool(WORKERS, 1);
        pool.setName(name);
        pool.setDaemon(true);
        pool.setReservedThreads(0);
        pool.start();
        return pool;
    }

    /** Not a constant, which would set logging up for the command line too. */
    private static Logger log() {
        return LoggerFactory.getLogger(UrlsieveApplication.class);
    }
}
