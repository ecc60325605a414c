package dev.urlsieve.cluster;

import java.io.Serializable;

/** Work for a member, which may be this one. It can be sent twice, so running it again must be harmless. */
interface Call<R> extends Serializable {
    /** Each has threads of its own, so that a feed which is loading holds up no add, and neither holds up a ping. */
    enum Lane {
        PINGS(2),
        SHARDS(64),
        ADMIN(32);

        final int threads;

        Lane(int threads) {
            this.threads = threads;
        }
    }

    R runOn(Member member);

    default Lane lane() {
        return Lane.ADMIN;
    }
}
