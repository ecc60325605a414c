package dev.urlsieve.cluster.ignite;

import org.apache.ignite.Ignite;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.IgniteInternalFuture;
import org.apache.ignite.internal.processors.cache.GridCacheSharedContext;
import org.apache.ignite.internal.processors.cache.persistence.CheckpointState;
import org.apache.ignite.internal.processors.cache.persistence.checkpoint.CheckpointProgress;
import org.jspecify.annotations.Nullable;

/** Two things about the placement of partitions that Ignite has no public API for. */
final class CheckpointBarrier {
    private record Saving(IgniteInternalFuture<?> placement, IgniteInternalFuture<?> checkpoint) {}

    private final GridCacheSharedContext<?, ?> caches;
    private volatile @Nullable Saving saving;

    CheckpointBarrier(Ignite ignite) {
        caches = ((IgniteEx) ignite).context().cache().context();
    }

    boolean isRebalanced() {
        return caches.exchange().clusterRebalancedMetric().value();
    }

    /**
     * Whether a checkpoint has followed the last change of placement. If none has begun, this begins one.
     *
     * <p>Ignite picks a partition's newest copy by a counter. A member that receives a partition stores its entries at
     * once, but the counter only at a checkpoint. After a crash before that, a stale copy would win.
     */
    @SuppressWarnings("ReferenceEquality") // Each change has one future.
    boolean isSaved() {
        IgniteInternalFuture<?> placement = caches.exchange().lastTopologyFuture();
        if (!placement.isDone()) {
            return false;
        }
        Saving known = saving;
        if (known == null || known.placement != placement || known.checkpoint.error() != null) {
            CheckpointProgress checkpoint = caches.database().forceCheckpoint("placement changed");
            if (checkpoint == null) {
                return false;
            }
            known = new Saving(placement, checkpoint.futureFor(CheckpointState.FINISHED));
            saving = known;
        }
        return known.checkpoint.isDone() && known.checkpoint.error() == null;
    }
}
