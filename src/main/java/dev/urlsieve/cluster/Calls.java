package dev.urlsieve.cluster;

import static java.util.Objects.requireNonNull;

import dev.urlsieve.filter.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCompute;
import org.apache.ignite.Ignition;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.lang.IgniteCallable;
import org.apache.ignite.lang.IgniteFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries calls to other members and brings their replies back. */
final class Calls {
    private static final String RECEIVER = "urlsieve";
    private static final ObjectInputFilter OUR_TYPES =
            ObjectInputFilter.Config.createFilter("dev.urlsieve.**;java.lang.*;java.util.*;!*");

    private record Reply(@Nullable Object value, @Nullable RuntimeException failure) implements Serializable {}

    private final Ignite ignite;
    private final Member self;

    Calls(Ignite ignite, Member self) {
        this.ignite = ignite;
        this.self = self;
    }

    void startAnswering() {
        ignite.cluster().nodeLocalMap().put(RECEIVER, self);
    }

    <R> R call(ClusterNode member, Call<R> call) {
        return start(member, call, UnaryOperator.identity()).get();
    }

    <R> R callPastTheQueue(ClusterNode member, Call<R> call) {
        return start(member, call, compute -> compute.withExecutor(IgniteSetup.PING_THREADS))
                .get();
    }

    /** Runs them side by side. Once all have ended, it throws any failure, a refusal first. */
    <R> void callEach(Map<ClusterNode, ? extends Call<R>> calls, BiConsumer<ClusterNode, R> onReply) {
        Deque<Runnable> awaits = new ArrayDeque<>();
        calls.forEach((member, call) -> {
            Supplier<R> reply = start(member, call, UnaryOperator.identity());
            Runnable await = () -> onReply.accept(member, reply.get());
            if (member.isLocal()) {
                awaits.addFirst(await);
            } else {
                awaits.addLast(await);
            }
        });
        RuntimeException failure = null;
        for (Runnable await : awaits) {
            try {
                await.run();
            } catch (RuntimeException e) {
                failure = failure instanceof Refusal ? failure : e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    @SuppressWarnings("unchecked") // The reply is that call's.
    private <R> Supplier<R> start(ClusterNode member, Call<R> call, UnaryOperator<IgniteCompute> options) {
        if (member.isLocal()) {
            return () -> call.runOn(self);
        }
        IgniteFuture<byte[]> sent = options.apply(
                        ignite.compute(ignite.cluster().forNode(member)))
                .withNoFailover()
                .callAsync(new Job(serialize(call)));
        return () -> {
            Reply reply = (Reply) deserialize(sent.get());
            if (reply.failure != null) {
                throw reply.failure;
            }
            return (R) requireNonNull(reply.value);
        };
    }

    private static byte[] serialize(Serializable message) {
        return SerializationUtils.serialize(message);
    }

    @SuppressWarnings("BanSerializableRead") // From a member, and filtered.
    private static Object deserialize(byte[] message) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(message))) {
            in.setObjectInputFilter(OUR_TYPES);
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalArgumentException("A member sent what this one can't read. Do all run one release?", e);
        }
    }

    /** Ignite's own marshaller can't read records, so it is given bytes. */
    private static final class Job implements IgniteCallable<byte[]> {
        private static final long serialVersionUID = 1;
        private static final Logger LOG = LoggerFactory.getLogger(Calls.class);

        private final byte[] call;

        Job(byte[] call) {
            this.call = call;
        }

        @Override
        public byte[] call() {
            try {
                if (!(Ignition.localIgnite().cluster().nodeLocalMap().get(RECEIVER) instanceof Member member)) {
                    throw new Unsettled("a member is starting");
                }
                return serialize(new Reply(((Call<?>) deserialize(call)).runOn(member), null));
            } catch (Refusal refusal) {
                return serialize(new Reply(null, refusal));
            } catch (RuntimeException | OutOfMemoryError e) {
                if (Unsettled.covers(e)) {
                    return serialize(new Reply(null, new Unsettled(String.valueOf(e.getMessage()))));
                }
                LOG.error("A call from another member failed", e);
                return serialize(new Reply(null, Refusal.unavailable("Another member failed. Its log says why.")));
            }
        }
    }
}
