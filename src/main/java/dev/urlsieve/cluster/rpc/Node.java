package dev.urlsieve.cluster.rpc;

import com.google.common.net.HostAndPort;
import java.util.List;
import java.util.UUID;

/**
 * A member that is up.
 *
 * @param process differs for each start of it
 * @param feeds those that it could fetch, each as filter/source
 */
public record Node(String id, HostAndPort address, UUID process, boolean isLocal, List<String> feeds) {}
