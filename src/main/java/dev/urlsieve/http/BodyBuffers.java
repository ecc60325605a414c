package dev.urlsieve.http;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.stream.Stream;

/**
 * A few arrays for the bodies of usual batches. A new one for each request would stream through the processor's
 * caches, and push the filters' bits out.
 */
final class BodyBuffers {
    private static final int SMALLEST_BYTES = 16 * 1024;
    private static final int LARGEST_BYTES = 256 * 1024;
    private static final int KEPT_OF_A_SIZE = 6;

    private final List<BlockingDeque<byte[]>> spareByPower = Stream.<BlockingDeque<byte[]>>generate(
                    () -> new LinkedBlockingDeque<>(KEPT_OF_A_SIZE))
            .limit(power(LARGEST_BYTES) + 1)
            .toList();

    /** The size of the array that {@link #take} gives. */
    static int sizeFor(int bytes) {
        return isKept(bytes) ? 1 << power(bytes) : bytes;
    }

    /** It may hold another request's bytes. */
    byte[] take(int bytes) {
        byte[] spare = isKept(bytes) ? spareByPower.get(power(bytes)).pollFirst() : null;
        return spare == null ? new byte[sizeFor(bytes)] : spare;
    }

    void giveBack(byte[] array) {
        spareByPower.get(power(array.length)).offerFirst(array);
    }

    static boolean isKept(int bytes) {
        return bytes >= SMALLEST_BYTES && bytes <= LARGEST_BYTES;
    }

    private static int power(int bytes) {
        return IntMath.log2(bytes, RoundingMode.CEILING);
    }
}
