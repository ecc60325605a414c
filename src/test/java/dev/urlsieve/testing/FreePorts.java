package dev.urlsieve.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Ports below the ephemeral range, where no outgoing connection takes one while its owner restarts. */
public final class FreePorts {
    private static final int END = 32_000;

    // A random start keeps two builds on one machine apart.
    private static int next = ThreadLocalRandom.current().nextInt(20_000, 31_000);

    private FreePorts() {}

    /** The first of {@code count} free ports in a row. */
    public static synchronized int take(int count) {
        while (next + count < END) {
            int first = next;
            next += count;
            if (IntStream.range(first, next).allMatch(FreePorts::isFree)) {
                return first;
            }
        }
        throw new IllegalStateException("No " + count + " ports in a row are free below " + END);
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 0, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
