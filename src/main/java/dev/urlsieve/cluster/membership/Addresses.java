package dev.urlsieve.cluster.membership;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** Members' addresses. A name is looked up at each use, as a container's comes and goes with it. */
public final class Addresses {
    private static final int PROBE_TIMEOUT_MILLIS = 1_000;

    private Addresses() {}

    public static HostAndPort dataPortOf(HostAndPort member) {
        return HostAndPort.fromParts(member.getHost(), member.getPort() + 1);
    }

    public static boolean isListening(HostAndPort address) {
        return probe(address) == null;
    }

    /** A host that refuses the connection is within reach. Its member may just not have started. */
    public static boolean isOutOfReach(HostAndPort address) {
        IOException failure = probe(address);
        return failure != null && !(failure instanceof ConnectException || failure instanceof UnknownHostException);
    }

    private static @Nullable IOException probe(HostAndPort address) {
        try (Socket socket = new Socket()) {
            socket.connect(resolve(address), PROBE_TIMEOUT_MILLIS);
            return null;
        } catch (IOException e) {
            return e;
        }
    }

    public static boolean isLoopback(HostAndPort address) {
        InetSocketAddress resolved = resolve(address);
        return !resolved.isUnresolved() && resolved.getAddress().isLoopbackAddress();
    }

    public static InetSocketAddress resolve(HostAndPort address) {
        return new InetSocketAddress(address.getHost(), address.getPort());
    }

    public static boolean areSame(HostAndPort one, HostAndPort other) {
        return one.equals(other) || resolve(one).equals(resolve(other));
    }
}
