package dev.urlsieve.blacklist.pattern;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InetAddresses;
import dev.urlsieve.url.InvalidUrlException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * IP addresses from one to another. Each is a number with a 1 bit in front of its 32 or 128 bits, so that no IPv4
 * address equals an IPv6 one.
 */
public record AddressRange(BigInteger first, BigInteger last) {
    private static final int IPV4_BITS = 32;
    private static final String ADDRESS =
            "(\\d++(?:\\.\\d++){3}|\\[?[\\p{XDigit}]*+:[\\p{XDigit}.]*+:[\\p{XDigit}:.]*+\\]?)";
    private static final Pattern FORM =
            Pattern.compile(ADDRESS + "(?:/(\\d{1,3})|/" + ADDRESS + "| *+- *+" + ADDRESS + ")");

    /** With fewer bits, an address that doesn't begin its network is more likely a host, and the number a folder. */
    private static final int SHORTEST_UNALIGNED_PREFIX = 16;

    /** Null unless the text has a range's form: with a prefix length, a netmask, or a last address. */
    public static @Nullable AddressRange parse(String text) throws InvalidUrlException {
        Matcher form = FORM.matcher(text);
        BigInteger first = form.matches() ? address(form.group(1)) : null;
        if (first == null) {
            return null;
        }
        int bits = first.bitLength() - 1;
        if (form.group(2) != null) {
            int prefix = Integer.parseInt(form.group(2));
            return prefix > bits ? null : network(first, bits - prefix);
        }
        BigInteger second = address(requireNonNullElse(form.group(3), form.group(4)));
        if (form.group(3) != null) {
            boolean isMask = second != null
                    && second.add(BigInteger.ONE.shiftLeft(second.getLowestSetBit()))
                            .equals(BigInteger.TWO.shiftLeft(bits));
            return second != null && isMask ? network(first, second.getLowestSetBit()) : null;
        }
        if (second == null || second.bitLength() != first.bitLength() || second.compareTo(first) < 0) {
            throw new InvalidUrlException("a range must end at a later address of the same IP version");
        }
        return new AddressRange(first, second);
    }

    /** Whether it has a prefix length after an address that doesn't begin a network of that length. */
    public static boolean isUnaligned(String text) {
        Matcher form = FORM.matcher(text);
        BigInteger first = form.matches() && form.group(2) != null ? address(form.group(1)) : null;
        return first != null && first.getLowestSetBit() < first.bitLength() - 1 - Integer.parseInt(form.group(2));
    }

    /** Null unless the text is an address, with or without brackets. */
    static @Nullable BigInteger address(String text) {
        String bare = StringUtils.strip(text, "[]");
        if (!InetAddresses.isInetAddress(bare)) {
            return null;
        }
        byte[] bytes = InetAddresses.forString(bare).getAddress();
        return new BigInteger(1, bytes).setBit(bytes.length * Byte.SIZE);
    }

    public boolean contains(InetAddress address) {
        return contains(new BigInteger(1, address.getAddress()).setBit(address.getAddress().length * Byte.SIZE));
    }

    public BigInteger size() {
        return last.subtract(first).add(BigInteger.ONE);
    }

    /** Wider than /3, or than /16 for IPv6. */
    public boolean isVast() {
        return size().compareTo(BigInteger.ONE.shiftLeft(isIpv4() ? 29 : 112)) > 0;
    }

    /** An address in it, as a URL's host. */
    public String middleHost() {
        return InetAddresses.toUriString(inet(first.add(last).shiftRight(1)));
    }

    /** A network if it is one, and else both ends. */
    @Override
    public String toString() {
        String start = InetAddresses.toAddrString(inet(first));
        return size().equals(BigInteger.ONE.shiftLeft(differingBits()))
                ? start + "/" + (first.bitLength() - 1 - differingBits())
                : start + "-" + InetAddresses.toAddrString(inet(last));
    }

    boolean contains(BigInteger address) {
        return first.compareTo(address) <= 0 && address.compareTo(last) <= 0;
    }

    /** The host bits of the smallest network that holds it. */
    int differingBits() {
        return first.xor(last).bitLength();
    }

    private static AddressRange network(BigInteger address, int hostBits) throws InvalidUrlException {
        BigInteger hostMask = BigInteger.ONE.shiftLeft(hostBits).subtract(BigInteger.ONE);
        BigInteger first = address.andNot(hostMask);
        if (!first.equals(address) && address.bitLength() - 1 - hostBits < SHORTEST_UNALIGNED_PREFIX) {
            throw new InvalidUrlException(
                    "this may be a wide range or a folder; begin a range at its first address, or end a folder with /");
        }
        return new AddressRange(first, address.or(hostMask));
    }

    private boolean isIpv4() {
        return first.bitLength() == IPV4_BITS + 1;
    }

    private InetAddress inet(BigInteger address) {
        BigInteger bare = address.clearBit(address.bitLength() - 1);
        return isIpv4() ? InetAddresses.fromIPv4BigInteger(bare) : InetAddresses.fromIPv6BigInteger(bare);
    }
}
