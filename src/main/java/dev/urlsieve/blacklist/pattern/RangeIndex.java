package dev.urlsieve.blacklist.pattern;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;

/**
 * All the address ranges of a blacklist. Each is filed under the smallest network that holds it. Ranges that share
 * that network all cross its middle, so only ranges that overlap share one, and a search takes a look-up for each
 * size of network in use. One thread may add while any number search.
 */
public final class RangeIndex {
    public static final int BYTES_A_RANGE = 500;

    private final Map<BigInteger, Set<AddressRange>> byNetwork = new ConcurrentHashMap<>();
    private final Set<Integer> hostBitsInUse = new CopyOnWriteArraySet<>();

    public boolean has(AddressRange range) {
        return byNetwork.getOrDefault(networkOf(range), Set.of()).contains(range);
    }

    public void add(AddressRange range) {
        hostBitsInUse.add(range.differingBits());
        byNetwork
                .computeIfAbsent(networkOf(range), network -> ConcurrentHashMap.newKeySet(1))
                .add(range);
    }

    private static BigInteger networkOf(AddressRange range) {
        return range.first().shiftRight(range.differingBits());
    }

    /** Takes a host that is an address. */
    public List<AddressRange> holding(String host) {
        BigInteger address = requireNonNull(AddressRange.address(host));
        return hostBitsInUse.stream()
                .flatMap(bits -> byNetwork.getOrDefault(address.shiftRight(bits), Set.of()).stream())
                .filter(range -> range.contains(address))
                .toList();
    }
}
