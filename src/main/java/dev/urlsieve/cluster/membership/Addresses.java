package dev.urlsieve.cluster.membership;

import com.google.common.net.HostAndPort;
import java.net.InetSocketAddress;

/** Members' addresses. A name is looked up at each use, as a container's comes and goes with it. */
public final class Addresses {
    private Addresses() {}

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
