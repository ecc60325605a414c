package dev.urlsieve.cluster.rpc;

import java.io.Serializable;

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

    default Lane lane() {
        return Lane.ADMIN;
    }
}
