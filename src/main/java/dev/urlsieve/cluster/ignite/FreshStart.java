package dev.urlsieve.cluster.ignite;

import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.ignite.internal.GridKernalContext;
import org.apache.ignite.internal.processors.cache.ClusterCacheGroupRecoveryData;
import org.apache.ignite.internal.processors.cache.ClusterCachesInfo;
import org.apache.ignite.internal.processors.cache.distributed.dht.preloader.GridDhtPartitionsExchangeFuture;
import org.apache.ignite.internal.processors.cache.distributed.dht.preloader.PartitionsExchangeAware;

/**
 * Has a cluster that starts forget which partitions were lost when it stopped, so that it compares their copies at once.
 *
 * <p>Ignite 2.18 would keep them lost until they are reset, and compare them then. But by then other partitions are
 * being copied, and a member that reports one as complete also overwrites the verdict that its own copy is stale.
 */
record FreshStart(ClusterCachesInfo caches) implements PartitionsExchangeAware {
    /** Before the node joins, as the cluster may start at once. */
    static void install(GridKernalContext context) {
        try {
            ClusterCachesInfo caches = (ClusterCachesInfo) FieldUtils.readField(context.cache(), "cachesInfo", true);
            context.cache().context().exchange().registerExchangeAwareComponent(new FreshStart(caches));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void onInitBeforeTopologyLock(GridDhtPartitionsExchangeFuture exchange) {
        if (exchange.activateCluster() && caches.clusterCacheGroupRecoveryData() != null) {
            // Not null, or Ignite would leave the stored record on the disk.
            caches.clusterCacheGroupRecoveryData(new ClusterCacheGroupRecoveryData(0, List.of()));
        }
    }
}
