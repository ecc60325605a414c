package dev.urlsieve.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** Three members under mutual TLS, for tests that leave the cluster whole. It ends with the JVM. */
public final class SharedCluster {
    /** Marks the tests that the e2e profile runs against this cluster, in a JVM of their own. */
    public static final String TAG = "shared-cluster";

    private static ClusterProcesses cluster;
    private static Certificates certificates;
    private static boolean started;

    private SharedCluster() {}

    public static synchronized ClusterProcesses get() {
        if (cluster == null) {
            start();
        }
        assertThat(started)
                .as("the shared cluster has started; see the first failure")
                .isTrue();
        return cluster;
    }

    public static synchronized Certificates certificates() {
        get();
        return certificates;
    }

    private static void start() {
        try {
            certificates = Certificates.create("cluster");
            cluster = new ClusterProcesses(
                    "shared",
                    Stream.concat(SmallLimits.options(), certificates.options(certificates).stream())
                            .toList());
            Runtime.getRuntime().addShutdownHook(new Thread(SharedCluster::stop));
            cluster.start();
            started = true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void stop() {
        try {
            cluster.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
