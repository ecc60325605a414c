package dev.urlsieve.cluster.rpc;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.reflect.TypeToken;
import dev.urlsieve.filter.Completions;
import dev.urlsieve.filter.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries calls to other members and brings their replies back. */
public final class Calls {
    private static final Logger LOG = LoggerFactory.getLogger(Calls.class);
    private static final ObjectInputFilter OUR_TYPES =
            ObjectInputFilter.Config.createFilter("dev.urlsieve.**;java.lang.*;java.time.*;java.util.*;!*");

    private record Reply(@Nullable Object value, @Nullable RuntimeException failure) implements Serializable {}

    private final Outboxes<Call<?, ?>, Reply> outboxes = new Outboxes<>();
    private final Transport transport;
    private final Map<Class<?>, Object> serviceOfCall = new ConcurrentHashMap<>();
    private volatile List<Object> services = List.of();

    public Calls(Transport transport) {
        this.transport = transport;
    }

    /** From now on, each call goes to the one of these that its type names. */
    public void serve(Object... receivers) {
        services = List.of(receivers);
        transport.answerWith(this::answer);
    }

    public <R> R call(Node member, Call<?, R> call) {
        return start(member, call).get();
    }

    public void callAll(List<Node> members, Call.Notice<?> notice) {
        callEach(Maps.toMap(members, member -> notice), (member, reply) -> {});
    }

    /** Runs them side by side. Once all have ended, it throws any failure, a refusal first. */
    public <R> void callEach(Map<Node, ? extends Call<?, R>> calls, BiConsumer<Node, R> onReply) {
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
    private <R> Supplier<R> start(Node member, Call<?, R> call) {
        if (member.isLocal()) {
            return () -> begin(call).get();
        }
        Object company = call.company();
        Supplier<Reply> sent;
        if (company == null) {
            Supplier<List<Reply>> replies = send(member, List.of(call));
            sent = () -> replies.get().get(0);
        } else {
            var reply = outboxes.send(
                    List.of(member.process(), company),
                    call,
                    lot -> send(member, lot).get());
            sent = () -> Completions.await(reply);
        }
        return () -> {
            Reply reply = sent.get();
            if (reply.failure != null) {
                throw reply.failure;
            }
            return (R) requireNonNull(reply.value);
        };
    }

    @SuppressWarnings("unchecked") // As answer writes it.
    private Supplier<List<Reply>> send(Node member, List<Call<?, ?>> calls) {
        Supplier<byte[]> sent =
                transport.send(member, calls.get(0).lane(), SerializationUtils.serialize(new ArrayList<>(calls)));
        return () -> (List<Reply>) deserialize(sent.get());
    }

    @SuppressWarnings("unchecked") // The service was found by S.
    private <S, R> Supplier<R> begin(Call<S, R> call) {
        return call.beginOn((S) serviceOfCall.computeIfAbsent(call.getClass(), type -> {
            Class<?> wanted = TypeToken.of(type)
                    .resolveType(Call.class.getTypeParameters()[0])
                    .getRawType();
            return services.stream().filter(wanted::isInstance).findAny().orElseThrow();
        }));
    }

    private byte[] answer(byte[] message) {
        List<Supplier<Reply>> begun = new ArrayList<>();
        for (Object call : (List<?>) deserialize(message)) {
            try {
                Supplier<?> rest = begin((Call<?, ?>) call);
                begun.add(() -> finish(rest));
            } catch (RuntimeException | OutOfMemoryError e) {
                begun.add(() -> failed(e));
            }
        }
        return SerializationUtils.serialize(new ArrayList<>(Lists.transform(begun, Supplier::get)));
    }

    private static Reply finish(Supplier<?> rest) {
        try {
            return new Reply(rest.get(), null);
        } catch (RuntimeException | OutOfMemoryError e) {
            return failed(e);
        }
    }

    private static Reply failed(Throwable failure) {
        if (failure instanceof Refusal || failure instanceof RetryableClusterException) {
            return new Reply(null, (RuntimeException) failure);
        }
        LOG.error("A call from another member failed", failure);
        return new Reply(null, Refusal.unavailable("Another member failed. Its log says why."));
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
