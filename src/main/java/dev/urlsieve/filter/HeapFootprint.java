package dev.urlsieve.filter;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.urlsieve.bloom.LayerShape;
import java.lang.management.ManagementFactory;
import java.util.stream.IntStream;

/** What large arrays really take of the heap. G1 never splits one across shared regions, which can double it. */
public final class HeapFootprint {
    private static final int ARRAY_HEADER_BYTES = 16;

    /** 0 under any other collector. */
    private static final long REGION_BYTES =
            Long.parseLong(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption("G1HeapRegionSize")
                    .getValue());

    private HeapFootprint() {}

    public static long of(LayerShape layer) {
        return IntStream.range(0, layer.slabs())
                .mapToLong(slab -> ofArray(layer.bytesPerShard() * layer.shardsIn(slab)))
                .sum();
    }

    public static long ofArray(long contentBytes) {
        long bytes = contentBytes + ARRAY_HEADER_BYTES;
        if (REGION_BYTES == 0) {
            return bytes;
        }
        if (bytes <= REGION_BYTES / 2) {
            return REGION_BYTES / (REGION_BYTES / bytes);
        }
        return ((bytes - 1) / REGION_BYTES + 1) * REGION_BYTES;
    }
}
