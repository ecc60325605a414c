package dev.urlsieve.cluster.ignite;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.net.HostAndPort;
import com.google.common.reflect.Reflection;
import dev.urlsieve.cluster.log.LogStore;
import dev.urlsieve.cluster.membership.ClusterSettings;
import dev.urlsieve.cluster.membership.MemberFolder;
import dev.urlsieve.cluster.membership.Topology;
import dev.urlsieve.cluster.rpc.Call;
import dev.urlsieve.cluster.rpc.Node;
import dev.urlsieve.cluster.rpc.RetryableClusterException;
import dev.urlsieve.cluster.rpc.Transport;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.cache.CacheException;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteException;
import org.apache.ignite.Ignition;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.internal.GridKernalContext;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.processors.cache.CacheStoppedException;
import org.apache.ignite.lang.IgniteFuture;

/** This process's Ignite node, as the interfaces that the rest of the cluster knows it by. */
public final class IgniteNode implements Transport {
    /** A reply that is lost when a link breaks would otherwise be waited for, and no other ping sent, for ever. */
    private static final long PING_MILLIS = 2_000;

    private final Ignite ignite;
    private final Function<ClusterNode, Node> nodes =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(IgniteSetup::describe))::getUnchecked;

    /** Returns once it has joined the others, or found none of them and may begin by itself. */
    public IgniteNode(
            ClusterSettings settings,
            MemberFolder folder,
            Supplier<RingPlacement> placement,
            Consumer<HostAndPort> giveWay) {
        ignite = IgniteSetup.start(settings, folder, placement, giveWay);
    }

    public UUID process() {
        return ignite.cluster().localNode().id();
    }

    public Topology topology() {
        return retryable(Topology.class, new IgniteTopology(ignite, new CheckpointBarrier(ignite), nodes));
    }

    /** Each log is on its owner and its backups. */
    public LogStore partitioned() {
        return retryable(LogStore.class, new IgniteLogStore(ignite, IgniteSetup.SHARDS, nodes));
    }

    /** Each log is on every member. */
    public LogStore replicated() {
        return retryable(LogStore.class, new IgniteLogStore(ignite, IgniteSetup.COMMON, nodes));
    }

    public long sentBytes() {
        return ignite.configuration().getCommunicationSpi().getSentBytesCount();
    }

    @Override
    public Supplier<byte[]> send(Node member, Call.Lane lane, byte[] message) {
        IgniteFuture<byte[]> sent =
                retryable(() -> ignite.compute(ignite.cluster().forNodeId(member.process()))
                        .withExecutor(lane.name())
                        .withTimeout(lane == Call.Lane.PINGS ? PING_MILLIS : 0)
                        .withNoFailover()
                        .executeAsync(new CallTask(), message));
        return () -> Optional.ofNullable(retryable(sent::get)).orElseThrow(RetryableClusterException::memberIsStarting);
    }

    @Override
    public void answerWith(UnaryOperator<byte[]> receiver) {
        ignite.cluster().nodeLocalMap().put(CallTask.RECEIVER, receiver);
    }

    public void stop() {
        Ignition.stop(ignite.name(), true);
    }

    private <T> T retryable(Class<T> type, T target) {
        return Reflection.newProxy(type, (proxy, method, arguments) -> {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause() instanceof RuntimeException failure ? translated(failure) : e.getCause();
            }
        });
    }

    private <T> T retryable(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw translated(e);
        }
    }

    private RuntimeException translated(RuntimeException failure) {
        GridKernalContext context = ((IgniteEx) ignite).context();
        return isChurn(
                        failure,
                        context.isStopping()
                                || !context.state().publicApiState(false).active())
                ? new RetryableClusterException(failure.toString())
                : failure;
    }

    /** Ignite throws IllegalStateException for a cache or a node that has stopped. Any other is a fault in the code. */
    private static boolean isChurn(RuntimeException failure, boolean isStopped) {
        return failure instanceof IgniteException
                || failure instanceof CacheException
                || (failure instanceof IllegalStateException
                        && (isStopped || failure.getCause() instanceof CacheStoppedException));
    }
}
