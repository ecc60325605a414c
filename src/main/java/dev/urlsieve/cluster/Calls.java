package dev.urlsieve.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.urlsieve.filter.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.ignite.Ignite;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.lang.IgniteFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries calls to other members and brings their replies back. */
final class Calls {
    private static final Logger LOG = LoggerFactory.getLogger(Calls.class);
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
        ignite.cluster().nodeLocalMap().put(CallTask.RECEIVER, self);
    }

    <R> R call(ClusterNode member, Call<R> call) {
        return start(member, call).get();
    }

    /** On every member that is up, this one too. */
    void callAll(Call<Boolean> call) {
        callEach(Maps.toMap(self.roster().online(), member -> call), (member, reply) -> {});
    }

    /** Runs them side by side. Once all have ended, it throws any failure, a refusal first. */
    <R> void callEach(Map<ClusterNode, ? extends Call<R>> calls, BiConsumer<ClusterNode, R> onReply) {
        Deque<Runnable> awaits = new ArrayDeque<>();
        calls.forEach((member, call) -> {
            Supplier<R> reply = start(member, call);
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
    private <R> Supplier<R> start(ClusterNode member, Call<R> call) {
        if (member.isLocal()) {
            return () -> call.runOn(self);
        }
        IgniteFuture<byte[]> sent = ignite.compute(ignite.cluster().forNode(member))
                .withExecutor(call.lane().name())
                .withNoFailover()
                .executeAsync(new CallTask(), serialize(call));
        return () -> {
            Reply reply = (Reply) deserialize(sent.get());
            if (reply.failure != null) {
                throw reply.failure;
            }
            return (R) requireNonNull(reply.value);
        };
    }

    /** The other end of {@link #start}. */
    static byte[] answer(byte[] call, @Nullable Member receiver) {
        try {
            if (receiver == null) {
                throw new RetryableClusterException("a member is starting");
            }
            return serialize(new Reply(((Call<?>) deserialize(call)).runOn(receiver), null));
        } catch (Refusal refusal) {
            return serialize(new Reply(null, refusal));
        } catch (RuntimeException | OutOfMemoryError e) {
            if (RetryableClusterException.covers(e)) {
                return serialize(new Reply(null, new RetryableClusterException(String.valueOf(e.getMessage()))));
            }
            LOG.error("A call from another member failed", e);
            return serialize(new Reply(null, Refusal.unavailable("Another member failed. Its log says why.")));
        }
    }

    private static byte[] serialize(Serializable message) {
        return SerializationUtils.serialize(message);
    }

    @SuppressWarnings("BanSerializableRead") // From a member, and filtered.
    private static Object deserialize(byte[] message) {
        try (ObjectInputStream in = new MessageReader(message)) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalArgumentException("A member sent what this one can't read. Do all run one release?", e);
        }
    }

    /** Remembers classes, as finding them anew took over a quarter of the time to read a message. */
    private static final class MessageReader extends ObjectInputStream {
        private static final Map<String, Class<?>> CLASSES = new ConcurrentHashMap<>();

        MessageReader(byte[] message) throws IOException {
            super(new ByteArrayInputStream(message));
            setObjectInputFilter(OUR_TYPES);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
            Class<?> known = CLASSES.get(type.getName());
            if (known == null) {
                known = super.resolveClass(type);
                CLASSES.put(type.getName(), known);
            }
            return known;
        }
    }
}
