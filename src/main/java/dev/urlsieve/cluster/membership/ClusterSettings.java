package dev.urlsieve.cluster.membership;

import com.google.common.net.HostAndPort;
import dev.urlsieve.filter.Fsync;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * What one member is told at its start.
 *
 * @param tls for both ends of every connection between members; null on loopback only
 * @param feeds those that this member could fetch, each as filter/source
 */
public record ClusterSettings(
        HostAndPort address,
        List<HostAndPort> members,
        int backups,
        @Nullable SSLContext tls,
        long pageCacheBytes,
        Fsync fsync,
        List<String> feeds) {}
