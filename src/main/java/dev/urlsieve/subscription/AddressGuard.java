package dev.urlsieve.subscription;

import com.google.common.net.InetAddresses;
import dev.urlsieve.blacklist.pattern.AddressRange;
import dev.urlsieve.filter.Refusal;
import dev.urlsieve.url.InvalidUrlException;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.DnsResolver;
import org.jspecify.annotations.Nullable;

/** Keeps a caller of the API from having the service reach its own machine or network. */
public final class AddressGuard implements DnsResolver {
    /** What IANA's special-purpose registries say is not reachable from the internet, and multicast. */
    private static final List<AddressRange> NOT_PUBLIC = ranges(
            List.of(
                    StringUtils.split(
                            "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16"
                                    + " 198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b:1::/48 100::/64 2001::/32 fc00::/7 fe80::/9 ff00::/8")));

    private static final AddressRange NAT64 = range("64:ff9b::/96");

    private final List<AddressRange> allowed;
    private final DnsResolver resolver;

    public AddressGuard(List<String> allowedNetworks, DnsResolver resolver) {
        allowed = ranges(allowedNetworks);
        this.resolver = resolver;
    }

    /** The client connects to the very addresses that this returns, so a name that changes its address gains nothing. */
    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] permitted =
                Stream.of(resolver.resolve(host)).filter(this::permits).toArray(InetAddress[]::new);
        if (permitted.length == 0) {
            throw refusal();
        }
        return permitted;
    }

    @Override
    public String resolveCanonicalHostname(String host) throws UnknownHostException {
        return resolver.resolveCanonicalHostname(host);
    }

    /** For a proxy, which may connect to any of them. */
    void checkAllAddressesOf(String host) throws UnknownHostException {
        if (!Stream.of(resolver.resolve(host)).allMatch(this::permits)) {
            throw refusal();
        }
    }

    boolean permits(InetAddress address) {
        InetAddress inner = embeddedIpv4(address);
        return isIn(allowed, address) || (!isIn(NOT_PUBLIC, address) && (inner == null || permits(inner)));
    }

    /** A gateway passes such an address on to IPv4. */
    private static @Nullable InetAddress embeddedIpv4(InetAddress address) {
        if (!(address instanceof Inet6Address ipv6)) {
            return null;
        }
        // Java turns a mapped address into IPv4 unless a resolver hands it over as bytes.
        BigInteger bits = new BigInteger(1, ipv6.getAddress());
        if (NAT64.contains(address) || bits.shiftRight(Integer.SIZE).equals(BigInteger.valueOf(0xFFFF))) {
            return InetAddresses.fromInteger(bits.intValue());
        }
        return InetAddresses.is6to4Address(ipv6) ? InetAddresses.get6to4IPv4Address(ipv6) : null;
    }

    private static boolean isIn(List<AddressRange> ranges, InetAddress address) {
        return ranges.stream().anyMatch(range -> range.contains(address));
    }

    private static Refusal refusal() {
        return Refusal.forbidden(
                "The server, or one that it redirects to, has a loopback, private or link-local address."
                        + " To allow that, add its network to urlsieve.subscriptions.allowed-networks.");
    }

    private static List<AddressRange> ranges(List<String> networks) {
        return networks.stream().map(String::strip).map(AddressGuard::range).toList();
    }

    private static AddressRange range(String network) {
        try {
            AddressRange range =
                    AddressRange.parse(InetAddresses.isInetAddress(network) ? network + "-" + network : network);
            if (range != null) {
                return range;
            }
        } catch (InvalidUrlException malformed) {
            // Refused below, with the rest.
        }
        throw Refusal.invalid("'" + network + "' is not an address, or a network such as 10.1.0.0/16.");
    }
}
