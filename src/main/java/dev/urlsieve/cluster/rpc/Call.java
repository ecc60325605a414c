package dev.urlsieve.cluster.rpc;

import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work for the service {@code S} of a member, which may be this one. It can be sent twice, and that must be harmless. */
public interface Call<S, R> extends Serializable {
    /** Each has threads of its own, so that a feed which is loading holds up no add, and neither holds up a ping. */
    enum Lane {
        PINGS(2),
        SHARDS(64),
        ADMIN(32);

        public final int threads;

        Lane(int threads) {
            this.threads = threads;
        }
    }

    /** A call whose reply says only that it is done. */
    interface Notice<S> extends Call<S, Boolean> {
        void applyTo(S service);

        @Override
        default Boolean runOn(S service) {
            applyTo(service);
            return true;
        }
    }

    R runOn(S service);

    /** Does what it can without waiting for a write, so that calls which came together share one. The result waits. */
    default Supplier<R> beginOn(S service) {
        R result = runOn(service);
        return () -> result;
    }

    /** Small calls with the same one may travel together, and so wait for each other. Null for any other. */
    default @Nullable Object company() {
        return null;
    }

    default Lane lane() {
        return Lane.ADMIN;
    }
}
