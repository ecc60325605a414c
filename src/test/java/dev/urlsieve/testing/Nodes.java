package dev.urlsieve.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import dev.urlsieve.cluster.rpc.Node;
import java.util.List;
import java.util.UUID;

public final class Nodes {

    private Nodes() {}

    /** As member a sees it. */
    public static Node named(String id) {
        UUID process = UUID.nameUUIDFromBytes(id.getBytes(UTF_8));
        return new Node(id, HostAndPort.fromParts("127.0.0.1", id.charAt(0)), process, id.equals("a"), List.of());
    }
}
